// The guide: a sampled CDF that leads a query to the one cache line that holds its answer.
//
// The keys are cut into lines of 64 bytes where memory cuts them, and the lines into groups of 16.
// The last key of each group is a sample. Within a group, a key's distance from the sample before
// it is scaled to one byte, and the group's marks record that byte for the last key of each line.
// The scale keeps order, so a query is past every line whose mark is below its own byte, and it is
// in the next one unless the two bytes tie. That holds for any distribution.
//
// Where keys crowd or repeat, several lines share a mark. Such a group also has fine marks: a lower
// byte of the same keys, which tells those lines apart for a query that is near them. A query that
// is not near them gets a wrong guess, and the line that it then reads shows that.
//
// The samples are sorted keys too, so they get a guide of their own, and so on upwards. Level 0 is
// the caller's array. A level is its marks, a line that ends with the least key, its samples padded
// with the largest key, and its fine marks.
//
// Marks save memory, but whole keys never tie. So a batch uses no marks but those of level 1, and
// the higher levels are for rungs_view.h, whose threads cannot share the reading of a line. The
// rest of a batch's way is tiers, which make the tree of 0904: each has the last key of each line
// of the one below. Tier 0 is the keys, unless tier 1 would then crowd the cache. In that case it
// is the samples of level 1.
//
// The index holds the levels from the highest down to 1, a spare line, and the tiers from the
// highest down to 1. A copy of the keys follows as tier 0, if shared memory can hold them. A block
// stages a level, or a tier with the line before it, so gaps keep both of those aligned.
#pragma once

#include "kernels/blocks/staging_layout.h"
#include "kernels/blocks/steps_layout.h"

enum { LINE_BYTES = 64, GROUP_BITS = 4, GROUP_LINES = 1 << GROUP_BITS, MARKS_BYTES = 16 };

// What a block keeps in shared memory, and starts each search from.
typedef struct {
  u32 is_level;  // level 1, and otherwise the tier
  Steps level_steps;
  u32 samples_place;  // in keys from the start of level 1, as the other places are
  u32 fine_place;
  u32 tier;
  u32 tier_place;
  Steps tier_steps;
  u32 descends;  // whether the top is a tier with more than the keys below it; the device sets it
} GuideTop;

typedef struct {
  u32 n;
  u32 head;       // the keys before the first whole line
  u32 last_line;  // the number of the last whole one
  u32 line_bits;  // log2 of the keys in a line
  u32 height;     // the highest level
  u32 highest_tier;
  u32 sample_bits;  // log2 of the keys in a group if tier 0 is the samples, and otherwise 0
  GuideTop top;     // only a search sets it
} GuideLayout;

// How many stretches of 2^bits keys end before the last whole line.
ANYWHERE u32 stretch_count(GuideLayout guide, u32 bits) {
  return (u32)(((u64)guide.last_line << guide.line_bits) >> bits);
}

// A level or a tier has the last key of each stretch of its own length.
ANYWHERE u32 level_bits(GuideLayout guide, u32 level) {
  return level * (guide.line_bits + GROUP_BITS);
}
ANYWHERE u32 tier_bits(GuideLayout guide, u32 tier) {
  return guide.sample_bits + tier * guide.line_bits;
}
ANYWHERE u32 level_count(GuideLayout guide, u32 level) {
  return stretch_count(guide, level_bits(guide, level));
}
ANYWHERE u32 tier_count(GuideLayout guide, u32 tier) {
  return tier_bits(guide, tier) ? stretch_count(guide, tier_bits(guide, tier)) : guide.n;
}

// These are in lines, from the start of the level. Blocks stage what lies before the fine marks.
ANYWHERE u32 marks_lines(GuideLayout guide, u32 level) {
  return level_count(guide, level) / (LINE_BYTES / MARKS_BYTES) + 1;
}
ANYWHERE u32 samples_start(GuideLayout guide, u32 level) { return marks_lines(guide, level) + 1; }
ANYWHERE u32 fine_start(GuideLayout guide, u32 level) {
  return samples_start(guide, level) + (level_count(guide, level) >> guide.line_bits) + 1;
}
ANYWHERE u32 level_lines(GuideLayout guide, u32 level) {
  const u32 unit = STAGING_ALIGNMENT / LINE_BYTES;
  return (fine_start(guide, level) + marks_lines(guide, level) + unit - 1) / unit * unit;
}

// These are in keys. A tier is padded with the largest key, to a whole number of groups.
ANYWHERE u32 tier_room(GuideLayout guide, u32 tier) {
  return (tier_count(guide, tier) / GROUP_LINES + 1) * GROUP_LINES;
}
ANYWHERE u32 tier_pitch(GuideLayout guide, u32 tier) {  // from its start to the next one's
  const u32 unit = STAGING_ALIGNMENT / sizeof(u32);
  return (tier_count(guide, tier) / unit + 1) * unit;
}

// From the start of level 1.
ANYWHERE u32 tier_place(GuideLayout guide, u32 tier) {
  u32 place = ((guide.height ? level_lines(guide, 1) : 0) + 1) << guide.line_bits;
  for (u32 above = guide.highest_tier; above > tier; above--) place += tier_pitch(guide, above);
  return place;
}
