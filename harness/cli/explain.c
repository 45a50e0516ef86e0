// `rungs explain`: a run that also finds each case's passes, its limits and its counters.
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/base/notes.h"
#include "harness/cli/commands.h"
#include "harness/cli/run.h"
#include "harness/explain/counters.h"
#include "harness/explain/limits.h"
#include "harness/explain/report.h"
#include "harness/measure/measure.h"
#include "harness/results/store.h"
#include "harness/run/devices.h"
#include "harness/run/expand.h"

// ncu runs this command again, as PROGRAM explain --profile CASE, and then its own words.
enum { OWN_WORDS = 4 };  // where those start

typedef struct {
  RunOptions run;
  bool counters;
  Values profile;
  const char **again;  // that command
  Row last_limits;
} Explaining;

static Status count(Explaining *explaining, Worker *worker, const Case *c, Row *row) {
  Path program = path_of_program();
  Label place = label_format("%" PRIu64, c->place);
  const char *start[OWN_WORDS] = {program.text, "explain", "--profile", place.text};
  memcpy((void *)explaining->again, (void *)start, sizeof start);
  // A GPU may be set to admit one process at a time. The next case starts another worker.
  TRY(worker_stop(worker));
  Status status = counters_measure(explaining->again, row);
  if (status != STATUS_UNSUPPORTED) return status;
  note(
      "no counters, as %s; install NVIDIA's Nsight Compute, from the CUDA toolkit or as "
      "conda-forge's nsight-compute",
      status_message());
  explaining->counters = false;
  return STATUS_OK;
}

static Status explain_case(void *context, Worker *worker, const Case *c, Row *row) {
  Explaining *explaining = context;
  Case traced = *c;
  traced.detail = DETAIL_PASSES;
  TRY(worker_run(worker, &traced, row));
  limits_measure(worker, c, &explaining->last_limits, row);
  bool counts = explaining->counters && row->batch && !interrupted();
  return counts ? count(explaining, worker, c, row) : STATUS_OK;
}

static void print_passes(const Rows *rows, Format format) {
  progress_clear();
  if (passes_print(stdout, rows, format) != STATUS_OK) note("%s", status_message());
  fflush(stdout);
}

static Status print_stored(const Words *files, Format format) {
  Rows rows = {0};
  Status status = STATUS_OK;
  for (u32 i = 0; status == STATUS_OK && i < files->count; i++)
    status = store_load(files->at[i], &rows);
  if (status == STATUS_OK && !has_passes(&rows))
    status =
        FAIL(STATUS_INPUT, "%s has no passes; `rungs explain EXPERIMENT` finds them", files->at[0]);
  if (status == STATUS_OK) status = passes_print(stdout, &rows, format);
  rows_free(&rows);
  return status;
}

static Status profile_case(const DeviceInfo *info, const Cases *cases, const Values *places) {
  if (places->count != 1 || places->value[0] < 1 || places->value[0] > (double)cases->count)
    return FAIL(STATUS_INPUT, "--profile takes one case's number, from 1 to %zu", cases->count);
  Case c = cases->at[(size_t)places->value[0] - 1];
  c.detail = DETAIL_PROFILE;
  c.answers = NULL;
  TRY(case_supported(&c, info->backend));
  Device *device = NULL;
  TRY(device_open(info, &device));
  Dataset data = {0};
  Allocations memory = {.device = device};
  Status status = measure_case(&memory, &data, &c, &(Row){0});
  allocations_free(&memory);
  dataset_free(&data);
  device_close(device);
  return status;
}

// There is no worker, so that a profiler need not follow a fork.
static Status profile(const RunOptions *run, const Values *places) {
  SweepFiles files = {0};
  Cases cases = {0};
  DeviceInfo device;
  TRY(sweep_validate(&run->sweep));
  Status status = files_survey(&run->sweep, &files);
  if (status == STATUS_OK) status = devices_choose(run->worker.device, &device);
  if (status == STATUS_OK) status = sweep_cases(&run->sweep, &files, &device, &cases);
  if (status == STATUS_OK) status = profile_case(&device, &cases, places);
  cases_free(&cases);
  files_free(&files);
  return status;
}

static void prepare(Explaining *explaining) {
  RunOptions *run = &explaining->run;
  run->measure = explain_case;
  run->context = explaining;
  // Naming a default keeps a lone experiment from making its tour.
  if (!run->sweep.values.count) run->sweep.values = (Words){1, {value_pattern_name(0)}};
}

Status explain_and_store(const RunOptions *options, const char *command) {
  Explaining explaining = {.run = *options};
  prepare(&explaining);
  return run_and_print(&explaining.run, command, NULL);
}

static Status explain(CommandLine *line, Explaining *explaining) {
  RunOptions *run = &explaining->run;
  const Flag flags[] = {
      RUN_FLAGS(*run),
      {"counters", NULL, "add DRAM bytes, L2 requests and the busiest unit, from Nsight Compute",
       .given = &explaining->counters},
      {"profile", "CASE",
       "only answer one batch of that case, from 1, for a profiler that runs this command",
       .counts = &explaining->profile, .max = UINT32_MAX},
      {0},
  };
  TRY(flags_parse(line, flags));
  if (text_ends_with(line->operands.at[0], ".h5")) {
    if (line->forwarded.bytes || explaining->counters || explaining->profile.count || run->out)
      return FAIL(STATUS_INPUT, "stored results take no flag but --format");
    return print_stored(&line->operands, run->format);
  }
  run->sweep.experiments = line->operands;
  prepare(explaining);
  if (explaining->profile.count) return profile(run, &explaining->profile);
  return run_and_print(run, line->text, print_passes);
}

Status command_explain(CommandLine *line) {
  // Parsing cuts lists up in place, so the words are copied first.
  char **again = (char **)calloc(OWN_WORDS + (size_t)line->argc, sizeof *again);
  bool copied = again != NULL;
  for (int i = 1; copied && i < line->argc; i++)
    copied = (again[OWN_WORDS + i - 1] = strdup(line->argv[i])) != NULL;
  Explaining explaining = {.run.worker = WORKER_DEFAULTS, .again = (const char **)again};
  Status status = copied ? explain(line, &explaining) : FAIL(STATUS_MEMORY, "out of host memory");
  for (size_t i = OWN_WORDS; again && again[i]; i++) free(again[i]);
  free((void *)again);
  return status;
}
