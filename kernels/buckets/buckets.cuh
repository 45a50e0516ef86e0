// The split route: groups a batch by the buckets of layout.h, and searches each in turn.
// A bucket's lines come from memory once and then from L2, and nothing else of a search leaves
// shared memory.
#pragma once

#include "kernels/buckets/layout.h"
#include "kernels/guide/guide.cuh"
#include "kernels/split/borders.cuh"

// A bucket's part of level 1, in shared memory.
typedef struct {
  SHARED uint4 *marks;
  u32 before;  // the place of the key before its samples
  Steps steps;
  u32 first_line;
  GLOBAL const uint4 *fine;
  Walk walk;
} Bucket;

DEVICE SHARED u32 *after_bucket(SHARED uint4 *staged, BucketsLayout buckets) {
  return (SHARED u32 *)(staged + bucket_bytes(buckets, KEY_BYTES) / sizeof(uint4));
}

// `level` is level 1 of the guide.
DEVICE Bucket bucket_open(GLOBAL const Key *level, BucketsLayout buckets, Split split,
                          Grouped grouped, Dealt dealt, SHARED uint4 *staged) {
  u32 first = dealt.bucket * buckets.groups;
  u32 groups = min(buckets.groups, level_count(buckets.guide, 1) + 1 - first);
  GLOBAL const Key *samples = level + (u64)samples_start(buckets.guide, 1) * LINE_KEYS + first;
  SHARED uint4 *own_samples = staged + buckets.groups;
  stage_packs(staged, (GLOBAL const uint4 *)level + first, groups);
  stage_packs(own_samples, (GLOBAL const uint4 *)samples - 1,
              (u32)divide_up(groups, PACK_KEYS) + 1);
  Bucket bucket = {staged,
                   (buckets.groups + 1) * PACK_KEYS - 1,
                   groups == buckets.groups ? buckets.within : buckets.last,
                   first * GROUP_LINES,
                   fine_marks_of(level, buckets.guide) + first,
                   walk_dealt(split, grouped, dealt, after_bucket(staged, buckets))};
  return bucket;
}

DEVICE u32 bucket_search(Bucket bucket, const u32 place[PER_THREAD], Lines keys, const int use,
                         const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  SHARED const Key *staged = (SHARED const Key *)bucket.marks;
  step_down(staged, bucket.before, bucket.steps, query, rank);
  u32 doubts =
      staged_groups_to_lines(bucket.marks, staged + bucket.before, bucket.fine, query, rank);
  FOR_EACH (i, PER_THREAD) rank[i] += bucket.first_line;
  // The key that stands for an absent query lies before the bucket, and must not be followed there.
  if (doubts) {
    FOR_EACH (i, PER_THREAD) doubts &= is_place(place[i]) ? ~0U : ~(1U << i);
  }
  return lines_to_ranks(keys, use, doubts, query, rank);
}

// Each kind of key gets a loop of its own, which leaves more registers for reads in flight.
DEVICE void bound_share(Bucket bucket, Grouped grouped, Lines in, const u32 kind, u32 upper) {
  in.kind = kind;
  Key query[PER_THREAD];
  u32 place[PER_THREAD];
  while (walk_load(&bucket.walk, grouped, query, place)) {
    u32 rank[PER_THREAD];
    bucket_search(bucket, place, in, 0, query, rank);
    FOR_EACH (i, PER_THREAD)
      store_grouped_rank(grouped, place[i], query[i] < upper ? in.count : rank[i]);
  }
}

KERNEL buckets_bound(Split split, OUT(Key, scratch), IN(u32, gate), OUT(u32, answers),
                     IN(Key, level), BucketsLayout buckets, u32 kind, IN(Key, keys),
                     u32 upper WITH_SHARED) {
  if (is_shut(gate)) return;
  Grouped grouped = grouped_with(scratch, answers, split);
  USE_SHARED(uint4, staged);
  Lines in = {keys, buckets.guide.n, buckets.guide.head, kind, buckets.crowded != 0};
  FOR_DEALT (dealt, split, grouped, after_bucket(staged, buckets)) {
    Bucket bucket = bucket_open(level, buckets, split, grouped, dealt, staged);
    if (kind == KIND_UNSIGNED) {
      bound_share(bucket, grouped, in, KIND_UNSIGNED, upper);
    } else if (kind == KIND_SIGNED) {
      bound_share(bucket, grouped, in, KIND_SIGNED, upper);
    } else {
      bound_share(bucket, grouped, in, KIND_FLOAT, upper);
    }
  }
}

KERNEL buckets_contains(Split split, OUT(Key, scratch), IN(u32, gate), OUT(u32, answers),
                        IN(Key, level), BucketsLayout buckets, u32 kind,
                        IN(Key, keys) WITH_SHARED) {
  if (is_shut(gate)) return;
  Grouped grouped = grouped_with(scratch, answers, split);
  USE_SHARED(uint4, staged);
  Lines in = {keys, buckets.guide.n, buckets.guide.head, kind, buckets.crowded != 0};
  FOR_DEALT (dealt, split, grouped, after_bucket(staged, buckets)) {
    Bucket bucket = bucket_open(level, buckets, split, grouped, dealt, staged);
    Key query[PER_THREAD];
    u32 place[PER_THREAD];
    while (walk_load(&bucket.walk, grouped, query, place)) {
      u32 rank[PER_THREAD];
      u32 hits = bucket_search(bucket, place, in, SEE_EQUAL, query, rank);
      FOR_EACH (i, PER_THREAD) store_grouped_match(grouped, place[i], rank[i], hits >> i & 1);
    }
  }
}

KERNEL buckets_find(Split split, OUT(Key, scratch), IN(u32, gate), OUT(u32, answers),
                    IN(Key, level), BucketsLayout buckets, u32 kind, IN(Key, keys),
                    IN(Key, values) WITH_SHARED) {
  if (is_shut(gate)) return;
  Grouped grouped = grouped_with(scratch, answers, split);
  USE_SHARED(uint4, staged);
  Lines in = {keys, buckets.guide.n, buckets.guide.head, kind, buckets.crowded != 0};
  FOR_DEALT (dealt, split, grouped, after_bucket(staged, buckets)) {
    Bucket bucket = bucket_open(level, buckets, split, grouped, dealt, staged);
    Key query[PER_THREAD];
    u32 place[PER_THREAD];
    while (walk_load(&bucket.walk, grouped, query, place)) {
      Key value[PER_THREAD];
      u32 rank[PER_THREAD];
      u32 hits = bucket_search(bucket, place, in, SEE_EQUAL, query, rank);
      FOR_EACH (i, PER_THREAD)
        value[i] = hits >> i & 1 ? load_near(values + rank[i], in.crowded) : 0;
      FOR_EACH (i, PER_THREAD) store_grouped_value(grouped, place[i], hits >> i & 1, value[i]);
    }
  }
}
