// Keeps a pyramid of sums at the end of a job's index, when the job's op needs one.
#ifndef KERNELS_BLOCKS_SUMS_HOST_H
#define KERNELS_BLOCKS_SUMS_HOST_H

#include "kernels/blocks/job.h"
#include "kernels/blocks/sums_layout.h"

static inline size_t sums_bytes(const Job *job) {
  return job->op == OP_RANGE_SUM ? sums_count(job->n) * sizeof(u64) : 0;
}

// Sizes the index for `own_bytes` of the experiment's own, then the sums.
static inline void sums_plan(Job *job, size_t own_bytes) {
  job->index.bytes = round_up(own_bytes, sizeof(u64)) + sums_bytes(job);
}

static inline Buffer sums_buffer(const Job *job) {
  return buffer_slice(job->index, job->index.bytes - sums_bytes(job), sums_bytes(job));
}

static inline Status sums_build(const Job *job) {
  u32 from = 0;
  u32 to = 0;
  for (u32 count = sums_bytes(job) ? job->n / SUM_GROUP : 0; count; count /= SUM_GROUP) {
    TRY(device_launch(&job->module, "sum_groups", job_shape(job, count, 1),
                      ARGS(ARG_BUFFER(job->values), ARG_BUFFER(sums_buffer(job)), ARG_VALUE(from),
                           ARG_VALUE(to), ARG_VALUE(count))));
    from = to;
    to += count;
  }
  return STATUS_OK;
}

#endif
