// What host code needs to build an index and answer batches with it. It owns none of the buffers.
// Keys, values, queries and answers are aligned only to their element size.
#ifndef KERNELS_BLOCKS_JOB_H
#define KERNELS_BLOCKS_JOB_H

#include "kernels/blocks/op.h"
#include "kernels/device/device.h"

typedef struct {
  Module module;
  Op op;
  u32 n;
  Buffer keys;    // n of them, sorted
  Buffer values;  // n of them for the ops that read values, otherwise empty
  u32 batch;      // the most queries that one batch holds
  // Planning sets the `bytes` of these two. The caller then allocates them, uncleared.
  Buffer index;
  Buffer scratch;
  const struct Settings *settings;
} Job;

typedef struct {
  u32 count;
  Buffer queries;
  Buffer ends;     // range ops: the upper ends
  Buffer answers;  // ranks, counts, values or sums
  Buffer extras;   // cdf: quantiles; find: a byte a query, 1 if found and 0 if not
} Batch;

static inline u32 job_key_bytes(const Job *job) { return key_bytes(job->module.type); }
static inline u32 job_key_kind(const Job *job) { return key_kind(job->module.type); }

static inline Shape job_shape(const Job *job, u64 items, u32 per_thread) {
  return device_shape(job->module.device, items, per_thread);
}

// The most levels of a binary tree, up to `wanted`, that fit in a block's shared memory with a
// quarter to spare for padding and the driver.
static inline u32 job_shared_levels(const Job *job, u32 wanted) {
  u64 keys = device_info(job->module.device)->shared_bytes / 4 * 3 / job_key_bytes(job);
  return (u32)lesser(wanted, bit_length(keys / 2));
}

#endif
