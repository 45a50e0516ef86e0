#include "harness/results/figure.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "harness/results/plot_script.h"
#include "harness/results/replace.h"
#include "harness/stamp.h"
#include "harness/text/text.h"

static const char *const endings[] = {".svg", ".pdf", ".png", ".gp", NULL};
enum { SCRIPT_ENDING = 3 };

typedef struct {
  const Rows *rows;
  const char *path;
  u32 ending;
} Figure;

// gnuplot reads the script on its input and draws on its output, so no path enters the script.
static Status run_gnuplot(FILE *script, const char *to) {
  char program[PATH_MAX] = "";
  TEXT_APPEND(program, "%s%sgnuplot", stamp.environment, stamp.environment[0] ? "/bin/" : "");
  char *arguments[] = {program, "--default-settings", "/dev/stdin", NULL};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(script), STDIN_FILENO);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, to, O_WRONLY | O_TRUNC, 0);
  pid_t child = 0;
  int error = posix_spawnp(&child, program, &actions, NULL, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == ENOENT) return FAIL(STATUS_UNSUPPORTED, "gnuplot is not on PATH");
  if (error) return FAIL(STATUS_DISK, "cannot run gnuplot: %s", strerror(error));
  int ending = 0;
  bool drawn = waitpid(child, &ending, 0) == child && ending == 0;
  return drawn ? STATUS_OK : FAIL(STATUS_DISK, "gnuplot could not draw the figure");
}

static Status write_figure(const char *temporary, const void *context) {
  const Figure *figure = context;
  bool script_only = figure->ending == SCRIPT_ENDING;
  FILE *script = script_only ? fopen(temporary, "w") : tmpfile();
  if (!script) return write_failure(figure->path);
  Status status = plot_script(script, figure->rows, endings[script_only ? 0 : figure->ending] + 1);
  if (status == STATUS_OK && (ferror(script) || fseek(script, 0, SEEK_SET) != 0)) {
    status = write_failure(figure->path);
  }
  if (status == STATUS_OK && !script_only) status = run_gnuplot(script, temporary);
  fclose(script);
  return status;
}

Status figure_draw(const Rows *rows, const char *path) {
  Figure figure = {rows, path, 0};
  const char *dot = strrchr(text_file_name(path), '.');
  TRY(text_choose("figure ending", dot ? dot : "", endings, &figure.ending));
  return replace_file(path, write_figure, &figure);
}

FigurePath figure_beside(const char *results) {
  FigurePath path = {""};
  size_t stem = strlen(results) - (text_ends_with(results, ".h5") ? strlen(".h5") : 0);
  TEXT_APPEND(path.text, "%.*s.svg", (int)stem, results);
  return path;
}
