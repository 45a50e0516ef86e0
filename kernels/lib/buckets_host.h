// Plans and launches the split route.
#ifndef KERNELS_LIB_BUCKETS_HOST_H
#define KERNELS_LIB_BUCKETS_HOST_H

#include "kernels/blocks/split_host.h"
#include "kernels/lib/buckets_layout.h"
#include "kernels/lib/guide_host.h"

typedef struct {
  u32 groups;  // wanted in a bucket
  u32 share;   // of queries, for one block
  u32 tile_threads;
} BucketTuning;

// The keys, and the values if the op reads them.
static inline u64 searched_bytes(const Job *job) {
  return job_keys_bytes(job) * (job->op == OP_FIND ? 2 : 1);
}

// The shares that run at one time should cover about a third of the cache: that leaves room for
// the queries, and for the second copy that a GPU with a divided L2 keeps of a line.
static inline BucketTuning buckets_tuning(const Job *job, u32 count) {
  const DeviceInfo *device = job_device(job);
  u64 bytes = greater(searched_bytes(job), 1);
  u64 window = device->cache_bytes / 3 / 2 / device->units;
  u32 round = device->threads * PER_THREAD;
  u64 rounds =
      lesser((window * count / bytes + round / 2) / round, count / round / 8 / device->units);
  // Some 64 buckets keep the atomics of a tile apart, and beyond 1024 its runs are too short.
  u64 all = (u64)level_count(guide_of(job), 1) + 1;
  u64 groups = greater(lesser(greater(divide_up(all, 64), 256), 1024), divide_up(all, 1024));
  return (BucketTuning){
      .groups = (u32)groups,
      // A little under whole rounds of a block's threads, so that few shares need one more.
      .share = (u32)lesser(greater(rounds, 1), 8) * (round - round / 32),
      // Many buckets want long tiles, but those of 64-bit queries would fill shared memory.
      .tile_threads = device->threads * (all / groups > 256 && job_key_bytes(job) == 4 ? 2 : 1),
  };
}

typedef struct {
  bool possible;  // there is a level 1, and few enough buckets cover it
  Buckets buckets;
  Split split;
} BucketPlan;

static inline BucketPlan buckets_plan(const Job *job, BucketTuning tuning, u32 count) {
  Guide guide = guide_of(job);
  u32 width = job_key_bytes(job);
  u64 room = job_device(job)->shared_bytes;
  u64 all = (u64)level_count(guide, 1) + 1;
  // Buckets' bounds and counts share a quarter of shared memory, and a bucket may take two thirds.
  u64 most_buckets = lesser(MAX_BUCKETS, room / 4 / 2 / width);
  u64 most_groups = lesser(room / 3 * 2 / (MARKS_BYTES + width), MAX_STEPPED_KEYS) / 4 * 4;
  u64 wanted = lesser(lesser(tuning.groups, most_groups), all);
  u32 groups = (u32)round_up(greater(wanted, divide_up(all, most_buckets)), 4);
  if (guide.height == 0 || groups > most_groups) return (BucketPlan){.possible = false};

  u32 buckets = (u32)divide_up(all, groups);
  Split split = split_plan(job, count, buckets, tuning.share, tuning.tile_threads);
  return (BucketPlan){true,
                      {.guide = guide,
                       .groups = groups,
                       .among = steps_for(buckets - 1),
                       .within = steps_for(groups - 1),
                       .last = steps_for((u32)(all - 1) % groups),
                       .crowded = count / 2 > guide.last_line},
                      split};
}

static inline Status buckets_answer(const Job *job, BucketTuning tuning, const Batch *batch) {
  BucketPlan plan = buckets_plan(job, tuning, batch->count);
  Split split = plan.split;
  Buffer level = guide_from(job, 1);
  u32 width = job_key_bytes(job);
  u32 upper = job->op == OP_UPPER_BOUND;
#define BUCKETS_ARGS \
  SPLIT_ARGS(job, split), ARG_BUFFER(level), ARG_VALUE(plan.buckets), ARG_U32(job_key_kind(job))
  TRY(device_launch(&job->module, "group_queries",
                    split_group_shape(job, split, bounds_bytes(split.buckets, width)),
                    ARGS(BUCKETS_ARGS, ARG_VALUE(upper), ARG_BUFFER(batch->queries))));
  size_t staged = (size_t)plan.buckets.groups * (MARKS_BYTES + width) + 16;
  bool find = job->op == OP_FIND;
  TRY(device_launch(&job->module, find ? "buckets_find" : "buckets_bound",
                    split_shares_shape(split, job_device(job)->threads, staged),
                    ARGS(BUCKETS_ARGS, ARG_BUFFER(job->keys),
                         find ? (Arg)ARG_BUFFER(job->values) : (Arg)ARG_VALUE(upper))));
#undef BUCKETS_ARGS
  return split_restore(job, split, batch);
}

#endif
