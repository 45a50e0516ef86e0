// `rungs reproduce`: makes the paper's runs on this device, and tests its claims on them.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/base/lines.h"
#include "harness/base/notes.h"
#include "harness/base/process.h"
#include "harness/base/replace.h"
#include "harness/base/stamp.h"
#include "harness/base/text.h"
#include "harness/cli/commands.h"
#include "harness/cli/run.h"
#include "harness/run/expand.h"
#include "harness/run/worker.h"

typedef struct {
  WorkerOptions worker;
  const char *out;
  const char *scale;
  const char *paper;
  Format format;
  bool dry_run;
  bool headline;
} ReproduceOptions;

// A run is `rungs run --resume`, or `rungs explain --resume`. The options point into `listed`.
typedef struct {
  ListedRun listed;
  CommandLine line;
  RunOptions options;
} ChosenRun;

typedef struct {
  const ReproduceOptions *options;
  Artifact artifact;
  DeviceInfo device;
  Scale scale;
  Path folder;  // absolute
  u32 count;
  ChosenRun *runs;
  Worker worker;
} Reproduction;

static Status choose_runs(Reproduction *r, const Words *wanted) {
  const RunList *list = &r->artifact.runs;
  bool chosen[MAX_RUNS] = {0};
  r->runs = calloc(MAX_RUNS, sizeof *r->runs);
  if (!r->runs) return FAIL(STATUS_MEMORY, "out of host memory");
  for (u32 i = 0; i < wanted->count; i++) {
    const ListedRun *run = runs_find(list, wanted->at[i]);
    if (!run) {
      return FAIL(STATUS_INPUT, "there is no run '%s'; `rungs reproduce --dry-run` lists them",
                  wanted->at[i]);
    }
    chosen[run - list->at] = true;
  }
  for (u32 i = 0; i < list->count; i++) {
    bool implied =
        r->options->headline ? claims_need(&r->artifact.claims, list->at[i].name) : !wanted->count;
    if (chosen[i] || implied) r->runs[r->count++].listed = list->at[i];
  }
  return STATUS_OK;
}

static Status choose_scale(Reproduction *r) {
  const ReproduceOptions *options = r->options;
  if (options->scale) TRY(text_choose("scale", options->scale, scale_names, &r->scale));
  if (options->scale && options->dry_run) return STATUS_OK;
  Status status = worker_probe(options->worker.device, &r->device);
  if (status == STATUS_DEVICE && options->dry_run) {
    note("%s; these are the runs for a GPU", status_message());
    r->scale = SCALE_FULL;
    return STATUS_OK;
  }
  TRY(status);
  if (!options->scale) r->scale = r->device.is_gpu ? SCALE_FULL : SCALE_QUICK;
  return STATUS_OK;
}

static bool is_published(const Reproduction *r, const char *path) {
  Path real[2] = {{""}, {""}};
  if (!realpath(path, real[0].text) || !realpath(r->artifact.published.text, real[1].text))
    return false;
  return text_starts_with(path_in(real[0].text, "").text, path_in(real[1].text, "").text);
}

// Each folder on the way is checked before anything is made in it.
static Status open_folder(Reproduction *r) {
  Path name = path_format("results/reproduce-%s", scale_names[r->scale]);
  const char *path = r->options->out ? r->options->out : name.text;
  bool published = path[0] != '/' && is_published(r, ".") && !text_starts_with(path, "..");
  for (size_t end = 0; !published && path[end];) {
    end += 1 + strcspn(path + end + 1, "/");
    Path step = path_format("%.*s", (int)end, path);
    if (!path_exists(step.text) && mkdir(step.text, 0777) != 0) return write_failure(step.text);
    published = is_published(r, step.text);
  }
  if (published)
    return FAIL(STATUS_INPUT, "%s is among the published results; name another --out", path);
  return realpath(path_in(path, ".").text, r->folder.text) ? STATUS_OK : read_failure(path);
}

static char *command_of(const ListedRun *run) { return run->explained ? "explain" : "run"; }

static Status parse_run(const Reproduction *r, ChosenRun *chosen) {
  ListedRun *run = &chosen->listed;
  CommandLine *line = &chosen->line;
  RunOptions *options = &chosen->options;
  char *words[sizeof run->words[0]] = {command_of(run), "--resume"};
  int count = 2;
  for (char *rest = run->words[r->scale]; (words[count] = line_word(&rest));) count++;
  *line = (CommandLine){.argc = count, .argv = words};
  Status status = run_parse(line, options);
  line->argv = NULL;
  if (status == STATUS_OK && !line->operands.count)
    status = FAIL(STATUS_INPUT, "it names no experiment");
  if (status == STATUS_OK) status = sweep_validate(&options->sweep);
  return status == STATUS_OK ? status : FAIL(status, "the run %s: %s", run->name, status_message());
}

static Status make_run(Reproduction *r, u32 number, double start) {
  const ListedRun *run = &r->runs[number].listed;
  const char *command = r->runs[number].line.text;
  RunOptions options = r->runs[number].options;
  if (strcmp(options.worker.device, "auto") == 0) {
    options.worker.device = r->options->worker.device;
    options.shared = &r->worker;
  } else if (r->device.backend != BACKEND_CUDA) {
    note("skipped %s, which sets another back end beside CUDA", run->name);
    return STATUS_OK;
  } else {
    TRY(worker_stop(&r->worker));
  }
  Path out = run_results(r->folder.text, run->name);
  if (is_published(r, path_folder(path_followed(out.text).text).text))
    return FAIL(STATUS_INPUT, "%s leads to a published result", out.text);
  options.out = out.text;
  options.worker.timeout = r->options->worker.timeout;
  note("run %u of %u, at %.0f s: %s", number + 1, r->count, seconds_now() - start, run->name);
  Status status = run->explained ? explain_and_store(&options, command)
                                 : run_and_print(&options, command, NULL);
  if (status == STATUS_INPUT && status_message()[0] && path_exists(out.text))
    return FAIL(status, "%s; name a new --out to start afresh", status_message());
  if (status == STATUS_INPUT || status == STATUS_DISK) return status;
  // What became of each case is in the results, and the claims are judged by those.
  if (status != STATUS_OK && status_message()[0]) note("%s", status_message());
  return STATUS_OK;
}

static Status make_runs(Reproduction *r) {
  const char *root = r->artifact.root.text;
  if (chdir(root) != 0) return FAIL(STATUS_INPUT, "cannot enter %s: %s", root, strerror(errno));
  note("the %s scale on %s", scale_names[r->scale], r->device.name);
  double start = seconds_now();
  for (u32 i = 0; i < r->count && !interrupted(); i++) TRY(make_run(r, i, start));
  if (interrupted()) return FAIL(STATUS_DEVICE, "interrupted; the same command continues");
  TRY(worker_stop(&r->worker));
  note("the runs took %.0f s, and their results are in %s", seconds_now() - start, r->folder.text);
  return STATUS_OK;
}

static Status draw_report(const Reproduction *r) {
  Path script = path_in(r->artifact.root.text, "paper/report.sh");
  if (!stamp.environment[0] || !path_exists(script.text)) {
    note("to draw them, take that folder to a checkout: ./bazel run //paper:report -- FOLDER");
    return STATUS_OK;
  }
  Process report = {0};
  process_word(&report, "%s", script.text);
  process_word(&report, "%s", stamp.environment);
  process_word(&report, "%s", path_of_program().text);
  process_word(&report, "%s", r->folder.text);
  return process_run_script(&report);
}

static Status reproduce(Reproduction *r, const Words *wanted) {
  TRY(artifact_load(r->options->paper, &r->artifact));
  if (r->options->headline) TRY(claims_keep_headline(&r->artifact.claims));
  TRY(choose_runs(r, wanted));
  TRY(choose_scale(r));
  for (u32 i = 0; i < r->count; i++) {
    ListedRun run = r->runs[i].listed;  // parsing cuts the words up
    TRY(parse_run(r, &r->runs[i]));
    if (r->options->dry_run)
      printf("%s: rungs %s %s\n", run.name, command_of(&run), run.words[r->scale]);
  }
  if (r->options->dry_run) return STATUS_OK;
  TRY(open_folder(r));
  TRY(make_runs(r));
  Status verdict = print_claims(&r->artifact, r->folder.text, r->options->format);
  if (verdict != STATUS_OK && status_message()[0]) return verdict;
  Status drawn = draw_report(r);
  return drawn == STATUS_OK ? reported(verdict) : worse(verdict, drawn);
}

Status command_reproduce(CommandLine *line) {
  ReproduceOptions options = {.worker = WORKER_DEFAULTS};
  const Flag flags[] = {
      WORKER_FLAGS(options.worker),
      {"out", "FOLDER", "the results to start or continue (default results/reproduce-SCALE)",
       .path = &options.out},
      {"scale", "NAME", "full (default on a GPU), or quick (default on a CPU)",
       .text = &options.scale},
      {"headline", NULL, "the short form: only the headline claims, and the runs that they need",
       .given = &options.headline},
      PAPER_FLAG(options.paper),
      FORMAT_FLAG(options.format),
      {"dry-run", NULL, "print each run's command, and make none", .given = &options.dry_run},
      {0},
  };
  TRY(flags_parse(line, flags));
  Reproduction reproduction = {.options = &options};
  Status status = reproduce(&reproduction, &line->operands);
  status = worse(status, worker_stop(&reproduction.worker));
  free(reproduction.runs);
  return status;
}
