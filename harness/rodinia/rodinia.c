#include "harness/rodinia/rodinia.h"

#include <stdio.h>
#include <stdlib.h>

#include "harness/base/notes.h"
#include "harness/base/replace.h"
#include "harness/base/text.h"
#include "harness/measure/measure.h"
#include "harness/rodinia/inputs.h"
#include "harness/run/devices.h"

static const char output_path[] = "output.txt";

typedef struct {
  const RodiniaRun *run;
  Requests requests;
  u32 size;
  Dataset data;
  Device *device;
} Benchmark;

static Case case_for(const Benchmark *benchmark, Op op) {
  const Rung *rung = benchmark->run->rung;
  return (Case){rung,
                op,
                {.type = KEY_I32, .batch = WHOLE_FILE},
                rung_settings(rung, BIT(op)),
                .timed = true};
}

// Runs an op on the dataset's queries. Call problem_free after a failure too.
static Status answer(Benchmark *benchmark, const Request *request, Op op, Problem *problem) {
  Case c = case_for(benchmark, op);
  Row row = {0};
  *problem = (Problem){.c = &c, .data = &benchmark->data};
  Allocations memory = {.device = benchmark->device};
  Status status = measure_problem(&memory, problem, &row);
  allocations_free(&memory);
  problem->c = NULL;
  TRY(status);
  printf("%c %u: %s took %.4f ms, %.4g G/s, verified\n", request->letter, request->count,
         op_names[op], row.seconds * 1e3, row.gops);
  return STATUS_OK;
}

// Published outputs depend on each rounding here, and on glibc's generator.
static Status draw_queries(Benchmark *benchmark, const Request *request) {
  Dataset *data = &benchmark->data;
  int64_t size = benchmark->size;
  dataset_drop_queries(data);
  data->batch = request->count;
  TRY(array_reset(&data->queries, request->count, sizeof(u32)));
  TRY(array_reset(&data->ends, request->letter == 'j' ? request->count : 0, sizeof(u32)));
  for (size_t i = 0; i < request->count; i++) {
    int64_t start = (int64_t)((float)random() / (float)RAND_MAX * (float)size);
    int64_t end = start + request->width;
    if (data->ends.count && end >= size) start -= end - size, end = size - 1;
    array_set(data->queries, i, (u64)start);
    if (data->ends.count) array_set(data->ends, i, (u64)end);
  }
  return STATUS_OK;
}

static Status write_points(Benchmark *benchmark, const Request *request, Problem *found,
                           FILE *out) {
  TRY(answer(benchmark, request, OP_FIND, found));
  fprintf(out, "\n ******command: k count=%u \n", request->count);
  for (size_t i = 0; i < request->count; i++) {
    Answer got = problem_answer(found, i);
    fprintf(out, "%zu    %d\n", i, got.extra ? (int32_t)got.answer : -1);
  }
  return STATUS_OK;
}

static Status write_ranges(Benchmark *benchmark, const Request *request, Problem both[2],
                           FILE *out) {
  TRY(answer(benchmark, request, OP_RANGE_COUNT, &both[1]));
  array_free(&benchmark->data.ends);
  TRY(answer(benchmark, request, OP_LOWER_BOUND, &both[0]));
  fprintf(out, "\n******command: j count=%u, rSize=%u \n", request->count, request->width);
  for (size_t i = 0; i < request->count; i++) {
    fprintf(out, "%zu    %u    %u\n", i, (u32)array_get(both[0].answers, i),
            (u32)array_get(both[1].answers, i));
  }
  return STATUS_OK;
}

static Status write_request(Benchmark *benchmark, const Request *request, char *stream, FILE *out) {
  // A device's driver may draw random numbers too, so the benchmark's stream is put aside.
  char *other = setstate(stream);
  Status status = draw_queries(benchmark, request);
  setstate(other);
  TRY(status);
  Problem problems[2] = {0};
  status =
      (request->letter == 'k' ? write_points : write_ranges)(benchmark, request, problems, out);
  fputs(" \n", out);
  for (size_t i = 0; i < COUNT_OF(problems); i++) problem_free(&problems[i]);
  return status;
}

static Status write_output(const char *temporary, const void *context) {
  Benchmark *benchmark = *(Benchmark *const *)context;
  _Alignas(int32_t) char stream[128];  // the size of the state behind rand()
  setstate(initstate(1, stream, sizeof stream));
  FILE *out = fopen(temporary, "w");
  if (!out) return write_failure(output_path);
  fputs("******starting******\n", out);
  Status status = STATUS_OK;
  for (size_t i = 0; i < benchmark->requests.count && status == STATUS_OK; i++) {
    status = write_request(benchmark, &benchmark->requests.at[i], stream, out);
  }
  TRY(write_finish(out, output_path));
  return status;
}

static Status settle_widths(Benchmark *benchmark) {
  const RodiniaRun *run = benchmark->run;
  for (size_t i = 0; i < benchmark->requests.count; i++) {
    Request *request = &benchmark->requests.at[i];
    if (request->letter != 'j') continue;
    u32 width = run->honour_width ? request->width : request->count;
    if (width > benchmark->size) {
      return FAIL(STATUS_INPUT, "%s, line %zu: a range of width %u is larger than the %u keys%s",
                  run->commands, request->line, width, benchmark->size,
                  run->honour_width ? "" : "; the width is COUNT unless --honour-width is given");
    }
    if (width != request->width) {
      note("as in Rodinia, j uses its count, %u, as the width; --honour-width uses %u", width,
           request->width);
    }
    request->width = width;
  }
  return STATUS_OK;
}

static Status run_benchmark(Benchmark *benchmark) {
  const RodiniaRun *run = benchmark->run;
  Dataset *data = &benchmark->data;
  if (run->rung->experiment->workload != &search_workload) {
    return FAIL(STATUS_INPUT, "%s is not a static search experiment", run->rung->number);
  }
  TRY(rodinia_read_keys(run->input, &data->keys, &benchmark->size));
  TRY(array_copy(data->keys, &data->values));
  TRY(rodinia_read_requests(run->commands, &benchmark->requests));
  TRY(settle_widths(benchmark));

  DeviceInfo info;
  TRY(devices_choose(run->device_name, &info));
  for (size_t i = 0; i < benchmark->requests.count; i++) {
    Case c =
        case_for(benchmark, benchmark->requests.at[i].letter == 'k' ? OP_FIND : OP_RANGE_COUNT);
    TRY(case_supported(&c, info.backend));
  }
  TRY(device_open(&info, &benchmark->device));
  printf("%s%s (%s), %s: %s, %zu distinct keys\n",
         info.is_gpu ? "" : "CPU run, not a GPU: ", info.name, backend_name(info.backend),
         run->rung->number, run->rung->experiment->title, data->keys.count);
  return replace_file(output_path, write_output, (const void *)&benchmark);
}

Status rodinia_run(const RodiniaRun *run) {
  Benchmark benchmark = {.run = run, .data = {.spec.type = KEY_I32, .given = true}};
  Status status = run_benchmark(&benchmark);
  device_close(benchmark.device);
  dataset_free(&benchmark.data);
  free(benchmark.requests.at);
  return status;
}
