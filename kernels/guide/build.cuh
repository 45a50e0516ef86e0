// Builds the guide of layout.h.
#pragma once

#include "kernels/blocks/gate.h"
#include "kernels/guide/fine_marks.cuh"
#include "kernels/guide/lines.cuh"

// FOR_GRID for one part of a build. Each part starts at the thread after those that have `taken`
// the parts before it, so that on a large enough grid no thread waits for two reads in turn.
#define FOR_PART(i, count, taken) \
  for (u64 i = first_of_part(count, taken); i < (count); i += grid_threads())

DEVICE u32 first_of_part(u32 count, u32 *taken) {
  u32 first = (grid_thread_id() + grid_threads() - *taken) % grid_threads();
  *taken = (*taken + count) % grid_threads();
  return first;
}

// The rank of the key that ends the stretch numbered `place`, of 2^bits keys after the head.
DEVICE u32 end_rank(GuideLayout guide, u32 bits, u64 place) {
  return (u32)(guide.head + ((place + 1) << bits) - 1);
}

// Reads the ends of a group of stretches, of which there are `count` in all. Those that are missing
// repeat the last. Among keys that are out of order an end is raised to the one before it, so that
// a stretch that a query passes ends below the query.
DEVICE void read_ends(Lines in, GuideLayout guide, u32 bits, u32 count, u32 group, Key below,
                      Key ends[GROUP_LINES]) {
  u32 present = count - group * GROUP_LINES;
  u32 rank = end_rank(guide, bits, (u64)group * GROUP_LINES);
  FOR_EACH (i, GROUP_LINES) ends[i] = (u32)i < present ? in.keys[rank + ((u32)i << bits)] : 0;
  ORDER_ALL(ends, GROUP_LINES, in.kind)
  FOR_EACH (i, GROUP_LINES) ends[i] = max((u32)i < present ? ends[i] : 0, i ? ends[i - 1] : below);
}

DEVICE void store_ends(GLOBAL Key *tier, u32 count, u32 group, const Key ends[GROUP_LINES]) {
  u32 present = count - group * GROUP_LINES;
  FOR_EACH (j, GROUP_LINES / PACK_KEYS) {
    Pack pack;
    FOR_EACH (k, PACK_KEYS) {
      const int i = j * PACK_KEYS + k;
      pack.key[k] = (u32)i < present ? ends[i] : KEY_MAX;
    }
    ((GLOBAL uint4 *)(tier + (u64)group * GROUP_LINES))[j] = pack.bits;
  }
}

// The ends that it marks also go to `tier`, unless that is null.
DEVICE void build_level(Lines in, GuideLayout guide, u32 level, GLOBAL Key *to, GLOBAL Key *tier,
                        u32 *taken) {
  u32 count = level_count(guide, level);
  u32 bits = level_bits(guide, level);
  u32 last_line = stretch_count(guide, bits - GROUP_BITS);
  GLOBAL Key *before = to + (u64)samples_start(guide, level) * LINE_KEYS - 1;
  GLOBAL uint4 *fine = (GLOBAL uint4 *)(to + (u64)fine_start(guide, level) * LINE_KEYS);
  FOR_PART (group, count + 1, taken) {
    Key below = ordered(in.keys[group ? end_rank(guide, bits, group - 1) : 0], in.kind);
    Key ends[GROUP_LINES];
    read_ends(in, guide, bits - GROUP_BITS, last_line, (u32)group, below, ends);
    if (tier) store_ends(tier, last_line, (u32)group, ends);
    u32 marked = min(last_line - (u32)group * GROUP_LINES, (u32)GROUP_LINES - 1);
    uint4 marks = marks_for(below, ends, marked);
    before[group] = below;
    ((GLOBAL uint4 *)to)[group] = marks;
    if (has_fine_marks(marks)) fine[group] = fine_marks_for(marks, ends);
  }
  FOR_GRID (i, LINE_KEYS - count % LINE_KEYS) before[1 + count + i] = KEY_MAX;
}

DEVICE void build_tier(Lines in, GuideLayout guide, u32 tier, GLOBAL Key *to, u32 *taken) {
  u32 count = tier_count(guide, tier);
  FOR_PART (group, count / GROUP_LINES + 1, taken) {
    Key ends[GROUP_LINES];
    read_ends(in, guide, tier_bits(guide, tier), count, (u32)group, 0, ends);
    store_ends(to, count, (u32)group, ends);
  }
}

// Every part is made straight from the keys, so none waits for another.
KERNEL build_guide(IN(Key, keys), OUT(Key, index), GuideLayout guide, u32 kind, u32 has_copy,
                   IN(u32, gate)) {
  if (is_shut(gate)) return;
  Lines in = {keys, guide.n, guide.head, kind, false};
  GLOBAL Key *first_level = index;
  for (u32 level = guide.height; level > 1; level--)
    first_level += (u64)level_lines(guide, level) * LINE_KEYS;
  u32 taken = 0;
  GLOBAL Key *copy = first_level + tier_place(guide, 0);
  FOR_PART (i, has_copy ? tier_room(guide, 0) : 0, &taken)
    copy[i] = i < guide.n ? ordered(keys[i], kind) : KEY_MAX;

  // A tier of the lines' ends has the keys that level 1 marks, so they are read once for both.
  bool shares_ends = guide.sample_bits == 0 && guide.height;
  for (u32 tier = guide.highest_tier; tier > (u32)shares_ends; tier--)
    build_tier(in, guide, tier, first_level + tier_place(guide, tier), &taken);
  for (u32 level = guide.height; level > 0; level--) {
    GLOBAL Key *ends = level == 1 && shares_ends ? first_level + tier_place(guide, 1) : 0;
    build_level(in, guide, level, index, ends, &taken);
    index += (u64)level_lines(guide, level) * LINE_KEYS;
  }
}
