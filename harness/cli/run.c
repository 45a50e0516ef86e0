// `rungs run`: feeds a sweep's cases to the worker, and keeps their results safe as they come.
#include "harness/cli/run.h"

#include <math.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/base/notes.h"
#include "harness/base/text.h"
#include "harness/cli/commands.h"
#include "harness/formats/file.h"
#include "harness/formats/writers.h"
#include "harness/results/resume.h"
#include "harness/results/store.h"
#include "harness/run/expand.h"
#include "harness/run/files.h"
#include "harness/run/provenance.h"
#include "harness/run/shards.h"
#include "harness/run/worker.h"

typedef struct {
  const RunOptions *options;
  const char *command;
  void (*print)(const Rows *rows, Format format);
  SweepFiles files;
  Worker *worker;
  Shard shard;
  Cases cases;  // those of the shard that are still to run
  size_t current;
  Progress progress;
  Recording results;
  char skips[8192];  // the reasons given so far
} Run;

static void keep_up(void *context) {
  Run *run = context;
  recording_save(&run->results, false);
  if (run->current == run->cases.count) return;
  progress_show(&run->progress, label_format("[%zu/%zu] %s", run->current + 1, run->cases.count,
                                             case_label(&run->cases.at[run->current]).text));
}

static bool is_supported(Run *run, const Case *c) {
  if (case_supported(c, run->worker->device.backend) == STATUS_OK) return true;
  if (strstr(run->skips, status_message())) return false;
  TEXT_APPEND(run->skips, "%s\n", status_message());
  note("skipped: %s", status_message());
  return false;
}

static Status run_case(Run *run, const Case *c, Row row) {
  if (!is_supported(run, c)) return STATUS_OK;
  provenance_of_case(&row, c);
  const RunOptions *options = run->options;
  Status status = options->measure ? options->measure(options->context, run->worker, c, &row)
                                   : worker_run(run->worker, c, &row);
  if (status != STATUS_OK && interrupted()) return STATUS_OK;
  if (row.outcome[0]) files_introduce(&run->files, c->data);
  if (status == STATUS_UNSUPPORTED) {
    note("skipped %s: %s", case_label(c).text, status_message());
    return STATUS_OK;
  }
  if (status != STATUS_OK) report_failure(c, &run->worker->device, status);
  if (status == STATUS_MEMORY && !row.outcome[0]) row_conclude(&row, "refused");
  if (!row.outcome[0]) return status;
  if (!row_is(&row, "right")) TEXT_APPEND(row.error, "%s", status_message());
  if (recording_add(&run->results, &row) == STATUS_OK) return status;
  note("%s", status_message());
  return STATUS_MEMORY;
}

static Row shared_row(const Run *run) {
  Row row;
  provenance_of_run(&row, &run->worker->device, run->command);
  TEXT_APPEND(row.sweep, "%s", run->shard.sweep);
  TEXT_APPEND(row.shard, "%zu/%zu", (size_t)run->shard.number, (size_t)run->shard.count);
  return row;
}

static Status earlier_outcome(const Rows *rows) {
  Status outcome = STATUS_OK;
  for (size_t i = 0; i < rows->count; i++) {
    if (!row_is(&rows->at[i], "wrong")) continue;
    note("WRONG, before this run resumed: %s: %s", rows->at[i].experiment, rows->at[i].error);
    outcome = STATUS_WRONG;
  }
  return outcome;
}

// Bad input and a failing disk end the run. After other failures the next case may well work.
static Status run_cases(Run *run) {
  Recording *results = &run->results;
  Row shared = shared_row(run);
  run->shard.done = run->shard.cases - run->cases.count;
  results->rows.shard_count = 0;
  TRY(rows_add_shard(&results->rows, run->shard));
  results->changed = true;
  Status outcome = earlier_outcome(&results->rows);
  for (; run->current < run->cases.count; run->current++) {
    keep_up(run);
    if (interrupted() || results->disk != STATUS_OK) break;
    size_t before = results->rows.count;
    Status status = run_case(run, &run->cases.at[run->current], shared);
    outcome = worse(outcome, status);
    if (status == STATUS_INPUT || (interrupted() && results->rows.count == before)) break;
    results->rows.shards->done++;
    results->changed = true;
  }
  rows_sort(&results->rows);
  recording_save(results, true);
  return reported(worse(outcome, results->disk));
}

static bool same_file(const char *a, const char *b) {
  struct stat x;
  struct stat y;
  return stat(a, &x) == 0 && stat(b, &y) == 0 && S_ISREG(x.st_mode) && x.st_dev == y.st_dev &&
         x.st_ino == y.st_ino;
}

// An HDF5 file may hold anything, so only one with answers in it is replaced.
static bool is_other_hdf5(const char *path) {
  struct stat about;
  if (array_writer(path) != hdf5_write || stat(path, &about) != 0 || about.st_size == 0)
    return false;
  Path answers = path_format("%s:/answers", path);
  return file_read(answers.text, (ReadRequest){.type = KEY_TYPES}, &(Contents){0}) != STATUS_OK;
}

static Status check_answers_path(const Run *run) {
  const char *path = run->cases.at[0].answers;
  if (!path) return STATUS_OK;
  if (check_ending(path) != STATUS_OK)
    note("%s will be plain %s, whatever its name", path, array_writer(path) ? "HDF5" : "text");
  bool in_use = same_file(path, run->results.path.text) || is_other_hdf5(path);
  for (size_t i = 0; i < run->files.count; i++)
    in_use |= same_file(path, source_parse(run->files.at[i].name).path);
  if (!in_use) return STATUS_OK;
  return FAIL(STATUS_INPUT, "--answers %s would write over an input or a results file", path);
}

static Path file_to_resume(const Run *run) {
  if (!run->options->resume) return (Path){""};
  return run->options->out ? path_format("%s", run->options->out) : resume_find(&run->shard);
}

static Status leave_out_finished(Run *run, const char *path) {
  Rows *rows = &run->results.rows;
  TRY(resume_from(path, rows, &run->shard, &run->worker->device, &run->cases));
  if (rows->count)
    note("resuming %s, which has %zu of %zu cases", path, rows->count, (size_t)run->shard.cases);
  return STATUS_OK;
}

static Status open_results(Run *run) {
  const Words *experiments = &run->options->sweep.experiments;
  Path earlier = file_to_resume(run);
  if (!earlier.text[0]) {
    return recording_create(&run->results, run->options->out,
                            experiments->at[experiments->count - 1]);
  }
  TRY(recording_continue(&run->results, earlier.text));
  return leave_out_finished(run, earlier.text);
}

static Status list_cases(Run *run) {
  Path earlier = file_to_resume(run);
  Rows *rows = &run->results.rows;
  if (path_exists(earlier.text)) {
    TRY(store_load(earlier.text, rows));
    TRY(leave_out_finished(run, earlier.text));
    rows->count = 0;
  }
  for (const Case *c = run->cases.at; c < run->cases.at + run->cases.count; c++) {
    if (!is_supported(run, c)) continue;
    Row row = shared_row(run);
    provenance_of_case(&row, c);
    TRY(rows_add(rows, &row));
  }
  print_rows(rows, run->options->format);
  note("%zu cases would run", rows->count);
  return STATUS_OK;
}

// A cluster's login node has no device, and is where a dry run is wanted most.
static Status find_device(Run *run) {
  // The names of files are newer than a shared worker.
  if (run->files.count) TRY(worker_stop(run->worker));
  Status status = run->worker->pid ? STATUS_OK : worker_start(run->worker);
  if (status != STATUS_DEVICE || !run->options->dry_run) return status;
  note("%s; these are the cases for a CUDA device", status_message());
  run->worker->device = (DeviceInfo){.backend = BACKEND_CUDA, .is_gpu = true, .name = "any GPU"};
  return STATUS_OK;
}

// A shard's file says that the shard has run, even if none of its cases could.
static bool is_worth_keeping(const Run *run) {
  Rows saved = {.at = run->results.rows.at, .count = run->results.saved};
  return run->shard.count > 1 || rows_with(&saved, "refused") < saved.count;
}

static Status conclude(Run *run, Status status) {
  const Recording *results = &run->results;
  if (interrupted()) {
    note("interrupted after %zu of %zu cases; the same command with --resume continues",
         (size_t)results->rows.shards->done, (size_t)run->shard.cases);
  }
  if (results->rows.count) run->print(&results->rows, run->options->format);
  if (!is_worth_keeping(run)) return reported(status == STATUS_OK ? STATUS_UNSUPPORTED : status);
  if (results->saved < results->rows.count) {
    note("only the first %zu cases are in %s", results->saved, results->path.text);
  } else {
    note("the results are in %s", results->path.text);
    draw_beside(results, NAN);
  }
  return reported(status);
}

static Status run_sweep(Run *run) {
  if (run->options->resume && run->options->sweep.answers)
    return FAIL(STATUS_INPUT, "--resume would skip the case that --answers needs; leave one out");
  TRY(shard_parse(run->options->shard, &run->shard));
  TRY(sweep_validate(&run->options->sweep));
  TRY(files_survey(&run->options->sweep, &run->files));
  TRY(find_device(run));
  TRY(sweep_cases(&run->options->sweep, &run->files, &run->worker->device, &run->cases));
  shard_select(&run->cases, files_hash(&run->files), &run->shard);
  if (run->options->dry_run) return list_cases(run);
  TRY(open_results(run));
  if (run->cases.count) TRY(check_answers_path(run));
  Status status = run_cases(run);
  return run->results.rows.shards && run->print ? conclude(run, status) : status;
}

Status run_and_print(const RunOptions *options, const char *command,
                     void (*print)(const Rows *rows, Format format)) {
  Worker own = {0};
  Run run = {options, command, .print = print, .worker = options->shared ? options->shared : &own};
  run.worker->device_name = options->worker.device;
  run.worker->timeout = options->worker.timeout;
  run.worker->waiting = keep_up;
  run.worker->context = &run;
  Status status = run_sweep(&run);
  if (!options->shared || run.files.count) status = worse(status, worker_stop(run.worker));
  run.worker->context = NULL;
  cases_free(&run.cases);
  files_free(&run.files);
  recording_close(&run.results, is_worth_keeping(&run));
  return status;
}

Status run_parse(CommandLine *line, RunOptions *options) {
  *options = (RunOptions){.worker = WORKER_DEFAULTS};
  const Flag flags[] = {
      RUN_FLAGS(*options),
      {0},
  };
  TRY(flags_parse(line, flags));
  options->sweep.experiments = line->operands;
  return STATUS_OK;
}

Status command_run(CommandLine *line) {
  RunOptions options;
  TRY(run_parse(line, &options));
  return run_and_print(&options, line->text, print_rows);
}
