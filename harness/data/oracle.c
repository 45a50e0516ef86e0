#include "harness/data/oracle.h"

#include "harness/data/keys.h"

// The searches that one thread advances in turn, so that their cache misses overlap.
enum { GROUP = 32 };

typedef struct {
  size_t low;
  size_t high;
} Interval;

static inline Interval halve(KeyType type, Array keys, u64 ordinal, Side side, Interval interval) {
  size_t middle = (interval.low + interval.high) / 2;
  u64 key = ordinal_at(type, keys, middle);
  // Masks, because a branch here would be mispredicted every other time.
  size_t before = -(size_t)((key < ordinal) | ((side == SIDE_RIGHT) & (key == ordinal)));
  return (Interval){(before & (middle + 1)) | (~before & interval.low),
                    (before & interval.high) | (~before & middle)};
}

size_t oracle_rank(KeyType type, Array keys, u64 ordinal, Side side) {
  Interval interval = {0, keys.count};
  while (interval.low < interval.high) interval = halve(type, keys, ordinal, side, interval);
  return interval.low;
}

static void rank_group(KeyType type, Array keys, Array queries, Side side, u32 *ranks) {
  Interval intervals[GROUP];
  for (size_t i = 0; i < queries.count; i++) intervals[i] = (Interval){0, keys.count};
  for (size_t longest = keys.count; longest; longest /= 2) {
    for (size_t i = 0; i < queries.count; i++) {
      if (intervals[i].low == intervals[i].high) continue;
      intervals[i] = halve(type, keys, ordinal_at(type, queries, i), side, intervals[i]);
      __builtin_prefetch((char *)keys.data +
                         (intervals[i].low + intervals[i].high) / 2 * keys.width);
    }
  }
  for (size_t i = 0; i < queries.count; i++) ranks[i] = (u32)intervals[i].low;
}

Status oracle_ranks(KeyType type, Array keys, Array queries, Side side, Array *ranks) {
  TRY(array_reset(ranks, queries.count, sizeof(u32)));
#pragma omp parallel for if (queries.count > PARALLEL_COUNT)
  for (size_t first = 0; first < queries.count; first += GROUP) {
    Array group = array_slice(queries, first, lesser(GROUP, queries.count - first));
    rank_group(type, keys, group, side, (u32 *)ranks->data + first);
  }
  return STATUS_OK;
}
