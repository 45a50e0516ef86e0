// Walks down the tiers of layout.h that are not staged, as 0904 walks down its tree.
#pragma once

#include "kernels/guide/lines.cuh"

// Counts the keys below each member's query in its line, into that member's byte.
DEVICE u32 count_in_tier(GLOBAL const Key *tier, const u32 line[TEAM], Key query[TEAM]) {
  GLOBAL const uint4 *first = (GLOBAL const uint4 *)tier + thread_id() % TEAM;
  Pack pack[LINE_PACKS];
  FOR_EACH (j, LINE_PACKS) pack[j].bits = line_after(first, line[j % TEAM])[j / TEAM];
  FOR_EACH (j, TEAM) query[j] = after_reads(pack, query[j]);
  u32 counts = 0;
  FOR_EACH (j, LINE_PACKS) {
    FOR_EACH (k, PACK_KEYS)
      counts = add_if(pack[j].key[k] < query[j % TEAM], counts, 1U << j % TEAM * 8);
  }
  return team_sum(counts, TEAM);
}

// From a query's rank in the staged tier to its line of keys, or to its group if the tiers end in
// the samples. Each member keeps track of the whole team, which saves exchanges at every tier.
DEVICE u32 descend_tiers(GLOBAL const Key *index, GuideLayout guide, GLOBAL const Key *samples,
                         Key own_query, u32 own_line) {
  Key query[TEAM];
  u32 line[TEAM];
  FOR_EACH (j, TEAM) query[j] = team_get(own_query, j, TEAM), line[j] = team_get(own_line, j, TEAM);
  GLOBAL const Key *ends = index + guide.top.tier_place;
  for (u32 tier = guide.top.tier; tier > (guide.sample_bits ? 0 : 1); tier--) {
    ends += tier_pitch(guide, tier);
    u32 counts = count_in_tier(tier > 1 ? ends : samples, line, query);
    FOR_EACH (j, TEAM) line[j] = line[j] * LINE_KEYS + (counts >> j * 8 & 0xff);
    own_line = own_line * LINE_KEYS + (counts >> thread_id() % TEAM * 8 & 0xff);
  }
  return own_line;
}
