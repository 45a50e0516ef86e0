// 1001: the index is the tree's memory. An insert starts from an empty tree, and emptying is timed.
#include "harness/experiment.h"
#include "kernels/blocks/bst_layout.h"

static const char *const swaps[] = {"when_empty", "every_level", NULL};
static const char *const gets[] = {"settled", "concurrent", NULL};

static u32 capacity_of(const Job *job) {
  return (u32)(job->n * settings_get(job->settings, "pool"));
}

static Status plan(Job *job) {
  job->index.bytes = bst_bytes(capacity_of(job), job_key_bytes(job));
  return STATUS_OK;
}

static Status empty_tree(const Job *job) {
  return device_fill(job->module.device, buffer_slice(job->index, 0, bst_bytes(0, 0)), 0);
}

#define ADD_ARGS(job, keys)                                                              \
  ARG_BUFFER((job)->index), ARG_U32(capacity_of(job)), ARG_U32(job_count(job, "depth")), \
      ARG_U32(job_count(job, "swap")), ARG_U32(job_key_kind(job)), ARG_BUFFER(keys),     \
      ARG_BUFFER((job)->values), ARG_VALUE((job)->n)

static Status insert(const Job *job, Buffer keys, Buffer outcomes) {
  TRY(empty_tree(job));
  return device_launch(
      &job->module, "insert", job_shape(job, job->n, 1),
      ARGS(ADD_ARGS(job, keys), ARG_BUFFER(outcomes), ARG_U32(outcomes.bytes > 0)));
}

static Status build(const Job *job) {
  return job->op == OP_FIND ? insert(job, job->keys, (Buffer){0}) : STATUS_OK;
}

static Status run(const Job *job, const Batch *batch) {
  Shape shape = job_shape(job, batch->count, 1);
  if (job->op == OP_INSERT) return insert(job, batch->queries, batch->answers);
  if (job->op == OP_FIND) {
    return device_launch(
        &job->module, job_count(job, "get") ? "find_concurrent" : "find_settled", shape,
        ARGS(ARG_BUFFER(job->index), ARG_U32(job_key_kind(job)), ARG_BUFFER(batch->queries),
             ARG_VALUE(batch->count), ARG_BUFFER(batch->answers), ARG_BUFFER(batch->extras)));
  }
  TRY(empty_tree(job));
  return device_launch(&job->module, "insert_find", shape,
                       ARGS(ADD_ARGS(job, batch->queries), ARG_BUFFER(batch->ends),
                            ARG_BUFFER(batch->answers), ARG_BUFFER(batch->extras)));
}

EXPERIMENT = {
    .title = "lock-free binary search tree",
    .workload = &tree_workload,
    .ops = BIT(OP_INSERT) | BIT(OP_FIND) | BIT(OP_INSERT_FIND),
    .types = INTEGER_TYPES,
    .backends = ALL_BACKENDS,
    .params = {{.name = "swap",
                .help = "swap a link only once it has been read as empty, or at every level",
                .choices = swaps,
                .check = "every_level"},
               {.name = "get",
                .help = "whether finds may assume that no thread is adding",
                .choices = gets,
                .ops = BIT(OP_FIND),
                .check = "concurrent"}},
    .plan = plan,
    .build = build,
    .run = run,
};
