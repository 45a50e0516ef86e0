#include "harness/measure/buffers.h"

#include "harness/base/notes.h"

static Status upload_inputs(CaseBuffers *buffers, const Problem *problem, double *seconds) {
  const Case *c = problem->c;
  Job *job = &buffers->job;
  Lengths lengths = problem->data->spec.lengths;
  const struct {
    const char *name;
    Array from;
    u32 offset;
    Buffer *to;
  } inputs[] = {
      {"keys", problem->keys, c->rung->experiment->workload->aligned_keys ? 0 : c->offset,
       &job->keys},
      {"values", problem->values, c->offset, &job->values},
      {"sampled keys", problem->sample, c->offset, &job->sample},
      {"queries", problem->queries, c->offset, &buffers->all.queries},
      {c->op == OP_INSERT ? "new values" : "ranges' ends", problem->ends, c->offset,
       &buffers->all.ends},
      {"keys' offsets", lengths != LENGTHS_EQUAL ? problem->data->key_offsets : (Array){0},
       c->offset, &job->key_offsets},
      {"queries' offsets", lengths == LENGTHS_RAGGED ? problem->data->query_offsets : (Array){0},
       c->offset, &job->query_offsets},
  };
  *seconds = 0;
  for (size_t i = 0; i < COUNT_OF(inputs); i++) {
    TRY(allocate_input(buffers->memory, inputs[i].name, inputs[i].from, inputs[i].offset,
                       inputs[i].to, seconds));
  }
  return STATUS_OK;
}

static Status allocate_answers(CaseBuffers *buffers, const Problem *problem, const char *name,
                               size_t width, Buffer *to) {
  to->bytes = problem->queries.count * width;
  return allocate_output(buffers->memory, name, problem->c->offset * width, to);
}

Status buffers_create(CaseBuffers *buffers, Allocations *memory, const Problem *problem, Row *row) {
  Device *device = memory->device;
  const Case *c = problem->c;
  const Experiment *experiment = c->rung->experiment;
  *buffers = (CaseBuffers){
      .job = {.module = {device, c->rung->program, c->data.type},
              .op = c->op,
              .wide_ranks = case_has_wide_ranks(c),
              .n = (u32)problem->keys.count,
              .loaded = (u32)problem->loaded,
              .batch = (u32)problem->batch,
              .settings = &c->settings,
              .rows = (u32)spec_rows(c->data)},
      .memory = memory,
      .map = &experiment->map,
      .all.count = (u32)problem->batch,
      .batches = problem->batch ? problem->queries.count / problem->batch : 1,
  };
  Job *job = &buffers->job;
  TRY(upload_inputs(buffers, problem, &row->upload_seconds));
  TRY(allocate_answers(buffers, problem, "answers", problem->answer_bytes, &buffers->all.answers));
  TRY(allocate_answers(buffers, problem, "extras", problem->extra_bytes, &buffers->all.extras));

  if (experiment->plan) TRY(experiment->plan(job));
  row->index_bytes = job->index.bytes;
  row->scratch_bytes = job->scratch.bytes;
  TRY(allocate_output(buffers->memory, "index", 0, &job->index));
  TRY(allocate_output(buffers->memory, "scratch", 0, &job->scratch));
  TRY(device_fill(device, job->index, POISON));
  return buffers_poison(buffers);
}

void buffers_free(CaseBuffers *buffers, const Dataset *lasting) {
  if (buffers->map && buffers->map->release) buffers->map->release(&buffers->job);
  const Allocation *at = buffers->memory->at;
  bool keys = lasting && at[0].from.data == lasting->keys.data;
  bool values = keys && at[1].from.data == lasting->values.data;
  allocations_hold(buffers->memory, keys + values);
}

static Buffer part(const CaseBuffers *buffers, Buffer all, u64 number) {
  size_t bytes = all.bytes / buffers->batches;
  return buffer_slice(all, number * bytes, bytes);
}

Batch buffers_batch(const CaseBuffers *buffers, u64 number) {
  const Batch *all = &buffers->all;
  return (Batch){all->count, part(buffers, all->queries, number), part(buffers, all->ends, number),
                 part(buffers, all->answers, number), part(buffers, all->extras, number)};
}

Status buffers_poison(const CaseBuffers *buffers) {
  Device *device = buffers->job.module.device;
  TRY(device_fill(device, buffers->job.scratch, POISON));
  TRY(device_fill(device, buffers->all.answers, POISON));
  return device_fill(device, buffers->all.extras, POISON);
}

Status buffers_download(const CaseBuffers *buffers, Problem *problem, Row *row) {
  Device *device = buffers->job.module.device;
  TRY(array_reset(&problem->answers, problem->queries.count, problem->answer_bytes));
  TRY(array_reset(&problem->extras, problem->queries.count, problem->extra_bytes));
  TRY(device_finish(device));
  double start = seconds_now();
  TRY(device_download(device, problem->answers.data, buffers->all.answers));
  TRY(device_download(device, problem->extras.data, buffers->all.extras));
  row->download_seconds = seconds_now() - start;
  return allocations_check(buffers->memory);
}
