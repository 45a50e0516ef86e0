#include "harness/measure/measure.h"

#include <inttypes.h>
#include <unistd.h>

#include "harness/measure/answers.h"
#include "harness/measure/timing.h"
#include "harness/text/notes.h"
#include "harness/text/text.h"

// A case that takes this long once is verified before its trials too, in case they are in vain.
static const double slow_seconds = 2;

// Linux grants memory that it does not have and kills the process later, so a case that cannot
// fit is refused before its data is made.
static Status check_room(const DeviceInfo *device, const Case *c) {
  u64 width = key_bytes(c->data.type);
  u64 keys = c->data.n == WHOLE_FILE ? 0 : c->data.n * width;
  u64 queries = c->data.batch == WHOLE_FILE ? 0 : c->data.batch;
  u64 on_device = keys + queries * (width + sizeof(u32));
  // Sorting takes the keys' size again. Later the oracle keeps a rank for each query.
  u64 on_host = greater(2 * keys, on_device * (device->is_gpu ? 1 : 2) + queries * sizeof(u32));
  u64 host_bytes = (u64)sysconf(_SC_PHYS_PAGES) * (u64)sysconf(_SC_PAGESIZE);
  if (on_host > host_bytes) {
    return FAIL(STATUS_MEMORY,
                "it does not fit in host memory: it needs %" PRIu64 " bytes or more of %" PRIu64,
                on_host, host_bytes);
  }
  // The cdf workload uploads only a sample of the keys.
  u64 largest = greater(c->op == OP_CDF ? 0 : keys, queries * width);
  if (largest <= device->allocation_bytes) return STATUS_OK;
  return FAIL(STATUS_MEMORY,
              "it does not fit on %s: it needs a buffer of %" PRIu64
              " bytes, and the limit is %" PRIu64,
              device->name, largest, device->allocation_bytes);
}

static void describe_data(const Problem *problem, Row *row) {
  u64 hash = array_hash(problem->values, problem->data->keys_hash);
  hash = array_hash(array_slice(problem->queries, 0, problem->batch), hash);
  hash =
      array_hash(array_slice(problem->ends, 0, lesser(problem->ends.count, problem->batch)), hash);
  TEXT_APPEND(row->dataset, "%016" PRIx64, hash);
  row->n = problem->data->keys.count;
  row->batch = problem->batch;
}

static Status verify(const Stage *stage, Problem *problem, Row *row) {
  const Workload *workload = problem->c->rung->experiment->workload;
  row->metric_count = 0;
  TRY(stage_download(stage, problem, row));
  if (workload->inspect) TRY(workload->inspect(problem, row));
  TRY(answers_verify(problem));
  return workload->audit ? workload->audit(problem, row) : STATUS_OK;
}

static Status run_on_stage(const Stage *stage, Problem *problem, Row *row) {
  const Case *c = problem->c;
  double start = seconds_now();
  TRY(timing_rehearse(stage, c));
  if (c->timed && seconds_now() - start > slow_seconds) TRY(verify(stage, problem, row));
  if (c->timed) TRY(timing_run(stage, c, row));
  return verify(stage, problem, row);
}

Status measure_problem(Device *device, Problem *problem, Row *row) {
  const Case *c = problem->c;
  problem->batches = c->timed ? timing_batches(device_info(device), c->data.batch) : 1;
  TRY(c->rung->experiment->workload->prepare(problem));
  describe_data(problem, row);
  Stage stage = {0};
  problem->job = &stage.job;
  Status status = stage_create(&stage, device, problem, row);
  if (status == STATUS_OK) status = run_on_stage(&stage, problem, row);
  problem->job = NULL;
  stage_free(&stage);
  return status;
}

void problem_free(Problem *problem) {
  array_free(&problem->answers);
  array_free(&problem->extras);
  for (size_t i = 0; i < COUNT_OF(problem->own); i++) array_free(&problem->own[i]);
}

Status measure_case(Device *device, Dataset *data, const Case *c, Row *row) {
  TRY(check_room(device_info(device), c));
  TRY(dataset_keys(data, c->data));
  Problem problem = {.c = c, .data = data};
  Status status = measure_problem(device, &problem, row);
  if (status != STATUS_OK) row_clear_timing(row);
  if (status == STATUS_OK || status == STATUS_WRONG) {
    TEXT_APPEND(row->verified, "%s", status == STATUS_OK ? "yes" : "no");
  }
  if (status == STATUS_OK && c->answers) status = answers_write(&problem);
  problem_free(&problem);
  return status;
}
