// Follows the guide of layout.h from its top to the keys. The index starts at level 1.
#pragma once

#include "kernels/blocks/steps.h"
#include "kernels/guide/build.cuh"
#include "kernels/guide/groups.cuh"
#include "kernels/guide/tiers.cuh"
#include "kernels/search/searched.cuh"

// Fine marks cost as much as a tier does, and can still guess wrong. So tiers that lead to the keys
// are quicker once a few of some evenly spaced groups have them.
enum { SAMPLED_GROUPS = 32, MOST_TYING_GROUPS = 1 };

DEVICE bool ties_often(GLOBAL const Key *index, GuideLayout guide) {
  GLOBAL const u8 *scales = (GLOBAL const u8 *)index + MARKS_BYTES - 1;
  u32 tying = 0;
  FOR_EACH (i, SAMPLED_GROUPS)
    tying += scales[level_count(guide, 1) * i / SAMPLED_GROUPS * MARKS_BYTES] % 2;
  return tying > MOST_TYING_GROUPS;
}

// Settles what the top is, and stages it. Every thread of the block calls this.
DEVICE void stage_guide(SHARED Key *top, GLOBAL const Key *index, GuideLayout *guide) {
  if (guide->top.is_level && !guide->sample_bits) guide->top.is_level = !ties_often(index, *guide);
  guide->top.descends =
      !guide->top.is_level && tier_bits(*guide, guide->top.tier) > guide->line_bits;
  if (guide->top.is_level) {
    stage(top, index, guide->top.fine_place);
  } else {
    stage(top, index + guide->top.tier_place - LINE_KEYS,
          LINE_KEYS + tier_room(*guide, guide->top.tier));
  }
}

// For WAY_OF in ops.cuh. On an H100, a loop for the descent of tiers makes 64-bit keys up to 12%
// quicker, and 32-bit keys up to 10% slower. But 32-bit floats spill registers in a shared loop.
DEVICE u32 way_of_guide(Searched in, GuideLayout guide) {
  return KEY_BITS == 64 ? guide.top.descends : in.kind == KIND_FLOAT;
}

// Gives each query's line of keys, and returns the doubts of groups.cuh.
DEVICE u32 lines_from_level(Searched in, GuideLayout guide, const Key query[PER_THREAD],
                            u32 line[PER_THREAD]) {
  u32 before = guide.top.samples_place - 1;
  step_down(in.top, before, guide.top.level_steps, query, line);
  return staged_groups_to_lines((SHARED const uint4 *)in.top, in.top + before,
                                (GLOBAL const uint4 *)(in.index + guide.top.fine_place), query,
                                line);
}

// Goes on from the ranks of the first `count` queries in the staged tier, one query at a time.
// Tiers come from L2 and keys from memory, and if all queries took each step together those would
// take turns to be idle.
DEVICE u32 ranks_through_tiers(Searched in, GuideLayout guide, const int use, const int count,
                               const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  Lines keys = {in.keys, in.n, guide.head, in.kind, false};
  GLOBAL const Key *index = in.index;
  GLOBAL const Key *samples = index + guide.top.samples_place;
  GLOBAL const uint4 *fine = (GLOBAL const uint4 *)(index + guide.top.fine_place);
  Findings found = {0, 0, 0};
  FOR_EACH (i, count) {
    rank[i] = descend_tiers(index, guide, samples, query[i], rank[i]);
    if (guide.sample_bits) {
      found.doubts |= group_to_line((GLOBAL const uint4 *)index, samples - 1, fine, keys.kind,
                                    query[i], rank + i)
                      << i;
    }
    search_any_line(keys, use | READ_TOGETHER, i, query, rank, &found);
  }
  return finish_lines(keys, use, found, query, rank);
}

// The lower bound of a single query, if the top is a tier above the keys.
DEVICE u32 follow_singly(Searched in, GuideLayout guide, const int use, Key sought) {
  Key query[PER_THREAD] = {sought};
  u32 rank[PER_THREAD];
  step_down(in.top, LINE_KEYS - 1, guide.top.tier_steps, query, rank);
  // The other queries' ranks are not wanted, so the compiler may drop their steps.
  FOR_EACH (i, PER_THREAD) rank[i] = rank[0];
  ranks_through_tiers(in, guide, use, 1, query, rank);
  return rank[0];
}

// Ranks the queries in a staged copy of the keys.
DEVICE u32 search_copy(Searched in, Steps steps, const int use, const Key query[PER_THREAD],
                       u32 rank[PER_THREAD]) {
  step_down(in.top, LINE_KEYS - 1, steps, query, rank);
  if (in.kind == KIND_FLOAT && may_stop_short(steps, in.n, rank))
    step_past_descents(in.top, LINE_KEYS - 1, query, rank);
  u32 hits = 0;
  FOR_EACH (i, use & SEE_EQUAL ? PER_THREAD : 0) {
    if (rank[i] < in.n && in.top[LINE_KEYS + rank[i]] == query[i]) hits |= 1U << i;
  }
  return hits;
}

// It answers as lines_to_ranks does.
DEVICE u32 follow_guide(Searched in, GuideLayout guide, const int use, const Key query[PER_THREAD],
                        u32 rank[PER_THREAD]) {
  if (guide.top.tier == 0) return search_copy(in, guide.top.tier_steps, use, query, rank);
  if (guide.top.descends) {
    step_down(in.top, LINE_KEYS - 1, guide.top.tier_steps, query, rank);
    return ranks_through_tiers(in, guide, use, PER_THREAD, query, rank);
  }
  Lines keys = {in.keys, in.n, guide.head, in.kind, false};
  u32 doubts = 0;
  if (guide.top.is_level) {
    doubts = lines_from_level(in, guide, query, rank);
  } else {
    step_down(in.top, LINE_KEYS - 1, guide.top.tier_steps, query, rank);
  }
  return lines_to_ranks(keys, use, doubts, query, rank);
}
