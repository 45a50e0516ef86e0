// `rungs run`: feeds a sweep's cases to the worker, and keeps their results safe as they come.
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "harness/cli/commands.h"
#include "harness/results/figure.h"
#include "harness/results/replace.h"
#include "harness/results/store.h"
#include "harness/run/provenance.h"
#include "harness/run/worker.h"
#include "harness/text/notes.h"
#include "harness/text/text.h"

typedef struct {
  const Options *options;
  Worker worker;
  Cases cases;
  size_t current;
  char path[PATH_MAX];
  Rows rows;
  size_t saved;  // rows
  double next_save;
  Status disk;
  char skips[8192];  // the reasons given so far
} Run;

static Status create_results(Run *run) {
  if (run->options->out) {
    TEXT_APPEND(run->path, "%s", run->options->out);
    return store_create(run->path);
  }
  if (mkdir("results", 0777) != 0 && access("results", F_OK) != 0) return write_failure("results");
  char when[32];
  time_t now = time(NULL);
  strftime(when, sizeof when, "%Y%m%d-%H%M%S", localtime(&now));
  const Words *experiments = &run->options->operands;
  for (int copy = 1; copy == 1 || access(run->path, F_OK) == 0; copy++) {
    run->path[0] = '\0';
    TEXT_APPEND(run->path, "results/%s-%s", experiments->at[experiments->count - 1], when);
    TEXT_APPEND(run->path, copy > 1 ? "-%d.h5" : ".h5", copy);
  }
  return store_create(run->path);
}

// A checkpoint rewrites the whole file, so they are spaced to take a tenth of the time at most.
static void checkpoint(Run *run) {
  double start = seconds_now();
  if (run->saved == run->rows.count || start < run->next_save || run->disk != STATUS_OK) return;
  run->disk = store_save(run->path, &run->rows);
  if (run->disk == STATUS_OK) {
    run->saved = run->rows.count;
  } else {
    note("%s", status_message());
  }
  run->next_save = start + fmax(1, 10 * (seconds_now() - start));
}

static void keep_up(void *context) {
  Run *run = context;
  checkpoint(run);
  if (run->current == run->cases.count) return;
  char line[256] = "";
  TEXT_APPEND(line, "[%zu/%zu] %s", run->current + 1, run->cases.count,
              case_label(&run->cases.at[run->current]).text);
  progress(line);
}

void report_failure(const Case *c, const DeviceInfo *device, Status status) {
  if (status == STATUS_INPUT || status == STATUS_DISK) {
    note("%s", status_message());
    return;
  }
  note("%s%s: %s", status == STATUS_WRONG ? "WRONG: " : "", case_label(c).text, status_message());
  if (status != STATUS_MEMORY) note("to repeat it: %s", case_command(c, device).text);
}

static Status run_case(Run *run, const Case *c, Row row) {
  provenance_of_case(&row, c);
  Status status = case_supported(c, run->worker.device.backend);
  if (status != STATUS_OK) {
    if (strstr(run->skips, status_message())) return STATUS_OK;
    TEXT_APPEND(run->skips, "%s\n", status_message());
    note("skipped: %s", status_message());
    return STATUS_OK;
  }
  status = worker_run(&run->worker, c, &row);
  if (status != STATUS_OK && worker_interrupted()) return STATUS_OK;
  if (status == STATUS_UNSUPPORTED) {
    note("skipped %s: %s", case_label(c).text, status_message());
    return STATUS_OK;
  }
  if (status != STATUS_OK) report_failure(c, &run->worker.device, status);
  if (strcmp(row.verified, "no") == 0) TEXT_APPEND(row.error, "%s", status_message());
  if (!row.verified[0]) return status;
  if (rows_extend(&run->rows, 1) != STATUS_OK) {
    note("%s", status_message());
    return STATUS_MEMORY;
  }
  run->rows.at[run->rows.count - 1] = row;
  return status;
}

// Bad input and a failing disk end the run. After other failures the next case may well work.
static Status run_cases(Run *run) {
  Row shared;
  provenance_of_run(&shared, &run->worker.device, run->options->command);
  Status outcome = STATUS_OK;
  for (; run->current < run->cases.count; run->current++) {
    keep_up(run);
    if (worker_interrupted() || run->disk != STATUS_OK) break;
    Status status = run_case(run, &run->cases.at[run->current], shared);
    outcome = worse(outcome, status);
    if (status == STATUS_INPUT) break;
  }
  run->next_save = 0;
  checkpoint(run);
  return reported(worse(outcome, run->disk));
}

static void draw_figure(const Run *run) {
  bool has_rate = false;
  for (size_t i = 0; i < run->rows.count; i++) has_rate |= run->rows.at[i].gops > 0;
  if (!has_rate) return;
  FigurePath figure = figure_beside(run->path);
  Status status = access(figure.text, F_OK) == 0 ? FAIL(STATUS_INPUT, "%s exists", figure.text)
                                                 : figure_draw(&run->rows, figure.text);
  if (status == STATUS_OK) {
    note("the figure is in %s", figure.text);
    return;
  }
  char command[2 * PATH_MAX] = "rungs plot";
  text_append_word(command, sizeof command, run->path);
  note("no figure, as %s; draw it later with: %s", status_message(), command);
}

static bool same_file(const char *a, const char *b) {
  struct stat x;
  struct stat y;
  return stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) && x.st_dev == y.st_dev &&
         x.st_ino == y.st_ino;
}

static Status check_answers_path(const Run *run) {
  const Case *c = &run->cases.at[0];
  const char *used[] = {c->data.keys, c->data.queries, c->data.values, run->path};
  for (size_t i = 0; c->answers && i < COUNT_OF(used); i++) {
    if (!same_file(c->answers, used[i]) && !text_ends_with(c->answers, ".h5")) continue;
    return FAIL(STATUS_INPUT, "--answers %s would write text over an input or a results file",
                c->answers);
  }
  return STATUS_OK;
}

static Status run_sweep(Run *run) {
  TRY(sweep_validate(&run->options->sweep));
  TRY(worker_start(&run->worker));
  TRY(sweep_cases(&run->options->sweep, &run->worker.device, &run->cases));
  TRY(create_results(run));
  Status status = check_answers_path(run);
  if (status == STATUS_OK) status = run_cases(run);
  if (worker_interrupted()) note("interrupted at case %zu of %zu", run->current, run->cases.count);
  if (run->rows.count) print_rows(&run->rows, run->options->format);
  if (run->saved == 0) {
    unlink(run->path);
    return status == STATUS_OK ? reported(STATUS_UNSUPPORTED) : status;
  }
  if (run->saved < run->rows.count) {
    note("only the first %zu cases are in %s", run->saved, run->path);
  } else {
    note("the results are in %s", run->path);
    draw_figure(run);
  }
  return reported(status);
}

Status command_run(const Options *options) {
  Run run = {.options = options};
  run.worker = (Worker){.device_name = options->device,
                        .timeout = options->timeout,
                        .waiting = keep_up,
                        .context = &run};
  Status status = run_sweep(&run);
  status = worse(status, worker_stop(&run.worker));
  cases_free(&run.cases);
  rows_free(&run.rows);
  return status;
}
