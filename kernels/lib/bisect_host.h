// Launches the plain and the sorted route, which answer lower and upper bounds.
#ifndef KERNELS_LIB_BISECT_HOST_H
#define KERNELS_LIB_BISECT_HOST_H

#include "kernels/blocks/job.h"

static inline Status bisect_every(const Job *job, const Batch *batch, u32 stride, bool wide,
                                  Buffer answers, u32 count) {
  u32 threads = (u32)lesser(job_device(job)->threads, 128);
  Shape shape = {divide_up(count, threads), threads, 0, job_device(job)->is_gpu ? ALL_WAVES : 1};
  // Uneven cuts cost a step or two, which pays only while the keys are in cache.
  u32 uneven = job_keys_bytes(job) > job_device(job)->cache_bytes ? UINT32_MAX : 256;
  return device_launch(
      &job->module, "bisect_each", shape,
      ARGS(ARG_BUFFER(job->keys), ARG_VALUE(job->n), ARG_VALUE(uneven), ARG_U32(job_key_kind(job)),
           ARG_U32(job->op == OP_UPPER_BOUND), ARG_U32(wide), ARG_BUFFER(batch->queries),
           ARG_U32(batch->count - 1), ARG_VALUE(stride), ARG_BUFFER(answers), ARG_VALUE(count),
           ARG_BUFFER(job->gate)));
}

static inline Status plain_answer(const Job *job, const Batch *batch) {
  return bisect_every(job, batch, 1, job->wide_ranks, batch->answers, batch->count);
}

// Every 512th query is a post. That is a whole number of stream.h's tiles.
enum { POST_BITS = 9 };

static inline u32 sorted_posts(u32 count) { return count ? ((count - 1) >> POST_BITS) + 2 : 0; }
static inline size_t sorted_scratch_bytes(u32 count) { return sorted_posts(count) * sizeof(u32); }

static inline Status sorted_answer(const Job *job, const Batch *batch) {
  TRY(bisect_every(job, batch, 1U << POST_BITS, false, job->scratch, sorted_posts(batch->count)));
  return device_launch(
      &job->module, "bisect_between", job_shape(job, batch->count, PER_THREAD),
      ARGS(ARG_BUFFER(job->keys), ARG_VALUE(job->n), ARG_U32(job_key_kind(job)),
           ARG_U32(job->op == OP_UPPER_BOUND), ARG_U32(job->wide_ranks), ARG_BUFFER(batch->queries),
           ARG_VALUE(batch->count), ARG_U32(POST_BITS), ARG_BUFFER(job->scratch),
           ARG_BUFFER(batch->answers), ARG_BUFFER(job->gate)));
}

#endif
