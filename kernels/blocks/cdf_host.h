// Launches the two kernels of a sample CDF: `lay_out`, which fills the index, and `cdf`.
#ifndef KERNELS_BLOCKS_CDF_HOST_H
#define KERNELS_BLOCKS_CDF_HOST_H

#include "kernels/blocks/cdf_layout.h"
#include "kernels/blocks/job.h"

// The job's keys are the sample.
static inline CdfLayout cdf_layout(const Job *job, u32 most_top_levels) {
  CdfLayout layout = {.size = job->n, .kind = job_key_kind(job), .levels = bit_length(job->n)};
  layout.top_levels = job_shared_levels(job, (u32)lesser(layout.levels, most_top_levels));
  layout.staged = 1U << layout.top_levels;
  layout.gap = job->n > 1 ? 1.0F / (float)(job->n - 1) : 0.0F;
  return layout;
}

static inline Status cdf_lay_out(const Job *job, Buffer to, CdfLayout layout) {
  Shape shape = job_shape(job, to.bytes / job_key_bytes(job), 1);
  return device_launch(&job->module, "lay_out", shape,
                       ARGS(ARG_BUFFER(job->keys), ARG_BUFFER(to), ARG_VALUE(layout)));
}

static inline Status cdf_answer(const Job *job, CdfLayout layout, const Batch *batch) {
  return device_launch(&job->module, "cdf", job_staging_shape(job, batch->count, layout.staged),
                       ARGS(ARG_BUFFER(job->keys), ARG_BUFFER(job->index), ARG_VALUE(layout),
                            ARG_BUFFER(batch->queries), ARG_BUFFER(batch->answers),
                            ARG_BUFFER(batch->extras), ARG_VALUE(batch->count)));
}

#endif
