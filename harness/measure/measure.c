#include "harness/measure/measure.h"

#include <inttypes.h>

#include "harness/base/notes.h"
#include "harness/base/text.h"
#include "harness/measure/answers.h"
#include "harness/measure/energy.h"
#include "harness/measure/memory_check.h"
#include "harness/measure/passes.h"
#include "harness/measure/timing.h"

// A case that takes this long once is verified before its trials too, in case they are in vain.
static const double slow_seconds = 2;

static void describe_data(const Problem *problem, Row *row) {
  Dataset *data = problem->data;
  u64 hash = dataset_hash(data, problem->values, data->keys_hash);
  hash = dataset_hash(data, array_slice(problem->queries, 0, problem->batch), hash);
  hash =
      array_hash(array_slice(problem->ends, 0, lesser(problem->ends.count, problem->batch)), hash);
  TEXT_APPEND(row->dataset, "%016" PRIx64, hash);
  row->rows = spec_rows(data->spec);
  row->n = data->keys.count / row->rows;
  row->batch = problem->batch / row->rows;
}

static Status verify(const CaseBuffers *buffers, Problem *problem, Row *row) {
  const Workload *workload = problem->c->rung->experiment->workload;
  TRY(buffers_download(buffers, problem, row));
  if (workload->inspect) TRY(workload->inspect(problem, row));
  if (problem->answer_bytes) TRY(answers_verify(problem));
  return workload->audit ? workload->audit(problem, row) : STATUS_OK;
}

static Status run_and_verify(Trial trial, Problem *problem, Row *row) {
  const Case *c = problem->c;
  double start = seconds_now();
  TRY(trial_rehearse(trial));
  if (c->detail == DETAIL_PROFILE) TRY(passes_profile(trial));
  if (!c->timed || c->detail == DETAIL_PROFILE) return verify(trial.buffers, problem, row);
  if (seconds_now() - start > slow_seconds) TRY(verify(trial.buffers, problem, row));
  row->metric_count = 0;
  TRY(timing_run(trial, row));
  TRY(verify(trial.buffers, problem, row));
  // These come last, so that they neither heat the device for the trials nor mend their answers.
  TRY(energy_measure(trial, row));
  TRY(timing_calls(trial, row));
  return c->detail == DETAIL_PASSES ? passes_measure(trial, row) : STATUS_OK;
}

Status measure_problem(Allocations *memory, Problem *problem, Row *row) {
  Device *device = memory->device;
  const Case *c = problem->c;
  problem->batches =
      c->timed ? trial_rotation(device_info(device), spec_total(c->data, c->data.batch)) : 1;
  TRY(c->rung->experiment->workload->prepare(problem));
  describe_data(problem, row);
  CaseBuffers buffers = {0};
  Trial trial = {0};
  problem->job = &buffers.job;
  Status status = buffers_create(&buffers, memory, problem, row);
  if (status == STATUS_OK) status = trial_open(&trial, &buffers, c);
  if (status == STATUS_OK) status = run_and_verify(trial, problem, row);
  trial_close(&trial);
  problem->job = NULL;
  // A wrong case may have changed its inputs, and so may a caller that gives the data.
  buffers_free(&buffers, status == STATUS_OK && !problem->data->given ? problem->data : NULL);
  return status;
}

void problem_free(Problem *problem) {
  array_free(&problem->answers);
  array_free(&problem->extras);
  for (size_t i = 0; i < COUNT_OF(problem->own); i++) array_free(&problem->own[i]);
}

Status measure_case(Allocations *memory, Dataset *data, const Case *c, Row *row) {
  TRY(memory_check_case(device_info(memory->device), c));
  if (!dataset_has_keys(data, case_data(c))) allocations_hold(memory, 0);
  TRY(dataset_keys(data, case_data(c)));
  if (!(c->rung->experiment->workload->model_ops & BIT(c->op))) dataset_drop_model(data);
  Problem problem = {.c = c, .data = data};
  Status status = measure_problem(memory, &problem, row);
  if (status != STATUS_OK) row_clear_timing(row);
  if (status == STATUS_OK || status == STATUS_WRONG)
    row_conclude(row, status == STATUS_OK ? "right" : "wrong");
  if (status == STATUS_OK && c->answers) status = answers_write(&problem);
  problem_free(&problem);
  return status;
}
