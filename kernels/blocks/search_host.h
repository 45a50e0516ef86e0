// Launches the kernel of search_ops.h that the job's op needs.
#ifndef KERNELS_BLOCKS_SEARCH_HOST_H
#define KERNELS_BLOCKS_SEARCH_HOST_H

#include "kernels/blocks/job.h"
#include "kernels/blocks/sums_host.h"

// `layout` is the kernel's Layout. The first `staged` keys of the index go to shared memory.
static inline Status search_answer(const Job *job, Arg layout, u32 staged, const Batch *batch) {
  const char *kernel = BIT(job->op) & RANGE_OPS ? "search_range"
                       : job->op == OP_FIND     ? "search_find"
                                                : "search_bound";
  Shape shape = job_staging_shape(job, batch->count, staged);
  return device_launch(
      &job->module, kernel, shape,
      ARGS(ARG_BUFFER(job->keys), ARG_BUFFER(job->values), ARG_BUFFER(job->index),
           ARG_BUFFER(sums_buffer(job)), layout, ARG_VALUE(job->n), ARG_U32(job_key_kind(job)),
           ARG_U32(job->op), ARG_U32(job->wide_ranks), ARG_VALUE(staged),
           ARG_BUFFER(batch->queries), ARG_BUFFER(batch->ends), ARG_BUFFER(batch->answers),
           ARG_BUFFER(batch->extras), ARG_VALUE(batch->count), ARG_BUFFER(job->gate)));
}

#endif
