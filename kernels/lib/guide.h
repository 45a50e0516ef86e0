// The direct route: builds the guide of guide_layout.h, and follows it for each query in turn.
#ifndef KERNELS_LIB_GUIDE_H
#define KERNELS_LIB_GUIDE_H

#include "kernels/blocks/gate.h"
#include "kernels/blocks/search.h"
#include "kernels/blocks/steps.h"
#include "kernels/lib/lines.h"
#include "kernels/lib/marks.h"

// The rank of the key that stands at `place` in a level. Level 0 starts after the head.
DEVICE u32 level_rank(Guide guide, u32 level, u64 place) {
  return (u32)(guide.head + ((place + 1) << level * (guide.line_bits + GROUP_BITS)) - 1);
}

DEVICE void build_level(Lines in, Guide guide, u32 level, GLOBAL Key *to) {
  u32 count = level_count(guide, level);
  u32 last_line = level == 1 ? guide.last_line : level_count(guide, level - 1) / LINE_KEYS;
  u32 stride = LINE_KEYS << (level - 1) * (guide.line_bits + GROUP_BITS);
  GLOBAL Key *before = to + (u64)samples_start(guide, level) * LINE_KEYS - 1;
  FOR_GRID (group, (u64)count + 1) {
    Key below = ordered(in.keys[group ? level_rank(guide, level, group - 1) : 0], in.kind);
    u32 marked = min(last_line - (u32)group * GROUP_LINES, (u32)GROUP_LINES - 1);
    Key ends[GROUP_LINES - 1];
    u32 rank = level_rank(guide, level - 1, (group * GROUP_LINES + 1) * LINE_KEYS - 1);
    FOR_EACH (i, GROUP_LINES - 1) ends[i] = (u32)i < marked ? in.keys[rank + i * stride] : 0;
    ORDER_ALL(ends, GROUP_LINES - 1, in.kind)
    before[group] = below;
    ((GLOBAL uint4 *)to)[group] = marks_for(below, ends, marked);
  }
  FOR_GRID (i, LINE_KEYS - count % LINE_KEYS) before[1 + count + i] = KEY_MAX;
}

// Every level is made straight from the keys, so none waits for another.
KERNEL build_guide(IN(Key, keys), OUT(Key, index), Guide guide, u32 kind, u32 copies,
                   IN(u32, gate)) {
  SEEK(keys), SEEK(index);
  LEAVE_IF_SHUT(gate);
  Lines in = {keys, guide.n, guide.head, kind, false};
  for (u32 level = guide.height; level > 0; level--) {
    build_level(in, guide, level, index);
    index += (u64)level_lines(guide, level) * LINE_KEYS;
  }
  FOR_GRID (i, copies ? guide.n : 0) index[LINE_KEYS + i] = ordered(keys[i], kind);
}

// From each query's group to its line. `before` is the key before the samples.
#define GROUPS_TO_LINES(marks, before, query, group)                                               \
  FOR_EACH (at_, PER_THREAD) {                                                                     \
    u32 own_ = (group)[at_];                                                                       \
    (group)[at_] = own_ * GROUP_LINES + lines_passed((marks)[own_], (before)[own_], (query)[at_]); \
  }

typedef Guide Layout;

// The index starts at the level of the guide's height.
DEVICE u32 follow_guide(Searched in, Guide guide, const int use, const Key query[PER_THREAD],
                        u32 rank[PER_THREAD]) {
  u32 before = samples_start(guide, guide.height) * LINE_KEYS - 1;
  step_down(in.top, before, guide.steps, query, rank);
  if (guide.height == 0) {
    u32 hits = 0;
    FOR_EACH (i, use & SEE_EQUAL ? PER_THREAD : 0) {
      if (rank[i] < in.n && in.top[before + 1 + rank[i]] == query[i]) hits |= 1U << i;
    }
    return hits;
  }
  GROUPS_TO_LINES((SHARED const uint4 *)in.top, in.top + before, query, rank)

  for (u32 level = guide.height - 1; level > 0; level--) {
    in.index += (u64)level_lines(guide, level + 1) * LINE_KEYS;
    Lines samples = {in.index + (u64)samples_start(guide, level) * LINE_KEYS,
                     level_count(guide, level), 0, KIND_UNSIGNED, false};
    lines_to_ranks(samples, 0, query, rank);
    GROUPS_TO_LINES((GLOBAL const uint4 *)in.index, samples.keys - 1, query, rank)
  }
  Lines keys = {in.keys, in.n, guide.head, in.kind, false};
  return lines_to_ranks(keys, use | READ_ONCE, query, rank);
}

#define lower_bounds(in, guide, query, rank) follow_guide(in, guide, 0, query, rank)
#define find_all(in, guide, query, rank) follow_guide(in, guide, SEE_EQUAL, query, rank)
#define HAS_FIND_ALL

#include "kernels/blocks/search_ops.h"

#endif
