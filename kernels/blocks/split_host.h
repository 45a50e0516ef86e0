// The host side of split_layout.h: sizes, scratch and launch shapes.
#ifndef KERNELS_BLOCKS_SPLIT_HOST_H
#define KERNELS_BLOCKS_SPLIT_HOST_H

#include "kernels/blocks/job.h"
#include "kernels/blocks/split_layout.h"

static inline u32 power_below(u64 count) { return 1U << (bit_length(greater(count, 1)) - 1); }

// `share` is how many queries a block should answer at a time, if they fall evenly.
static inline Split split_plan(const Job *job, u32 count, u32 buckets, u32 share, u32 threads) {
  // A tile may take two thirds of shared memory. The buckets' counts and bounds need the rest.
  u64 fitting = job_device(job)->shared_bytes / 3 * 2 / SPLIT_PER_THREAD / job_key_bytes(job);
  threads = power_below(lesser(lesser(threads, fitting), job_device(job)->max_threads));
  Split split = {.count = count, .tile = threads * SPLIT_PER_THREAD, .buckets = buckets};
  split.tiles = (u32)divide_up(count, split.tile);
  // Every share needs a block of its own, which any launch has up to ALL_WAVES of.
  u64 fewest = divide_up(split.tiles + 1, ALL_WAVES / buckets);
  split.runs = (u32)greater(lesser((u64)share * buckets / split.tile, 1024), fewest);
  split.padded_runs = 1U << bit_length(split.runs - 1);
  split.shares = (u32)divide_up(split.tiles, split.runs);
  return split;
}

// For the arrays of split.h's Grouped.
static inline size_t split_scratch_bytes(const Job *job, Split split) {
  size_t slots = (size_t)split.tile * (job_key_bytes(job) + sizeof(u16)) + split.tile / 8;
  return split.tiles * (slots + (split.buckets + 1) * sizeof(u16));
}

#define SPLIT_ARGS(job, split) ARG_VALUE(split), ARG_BUFFER((job)->scratch), ARG_BUFFER((job)->gate)

static inline Shape split_tiles_shape(Split split, u64 shared_bytes, u32 waves) {
  return (Shape){split.tiles, split.tile / SPLIT_PER_THREAD, (u32)round_up(shared_bytes, 16),
                 waves};
}

// For a kernel that calls split_group, and keeps `own_bytes` in shared memory too.
static inline Shape split_group_shape(const Job *job, Split split, size_t own_bytes) {
  size_t counts = (split.buckets + 1 + SCAN_WORDS) * sizeof(u32);
  return split_tiles_shape(split, own_bytes + (size_t)split.tile * job_key_bytes(job) + counts, 1);
}

// Likewise for one that calls share_open.
static inline Shape split_shares_shape(Split split, u32 threads, size_t own_bytes) {
  u32 bytes = (u32)round_up(own_bytes + share_words(split) * sizeof(u32), 16);
  return (Shape){(u64)split.buckets * split.shares, threads, bytes, ALL_WAVES};
}

// Puts the batch's answers back in the order of its queries.
static inline Status split_restore(const Job *job, Split split, const Batch *batch) {
  Shape shape =
      split_tiles_shape(split, (u64)split.tile * job_key_bytes(job) + split.tile / 8, ALL_WAVES);
  if (job->op == OP_FIND) {
    return device_launch(
        &job->module, "restore_values", shape,
        ARGS(SPLIT_ARGS(job, split), ARG_BUFFER(batch->answers), ARG_BUFFER(batch->extras)));
  }
  return device_launch(
      &job->module, "restore_ranks", shape,
      ARGS(SPLIT_ARGS(job, split), ARG_BUFFER(batch->answers), ARG_U32(job->wide_ranks)));
}

#endif
