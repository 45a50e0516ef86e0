#include "kernels/guide/guide.h"

#include "kernels/guide/build.launch.h"
#include "kernels/guide/search_layout.h"
#include "kernels/search/search.h"

u64 guide_staged_bytes(const Guide *guide, u32 level) {
  return (u64)fine_start(guide->layout, level) * LINE_BYTES;
}

static u64 level_bytes(const Guide *guide, u32 level) {
  return (u64)level_lines(guide->layout, level) * LINE_BYTES;
}

static u64 level_offset(const Guide *guide, u32 level) {
  u64 offset = 0;
  for (u32 above = guide->layout.height; above > level; above--)
    offset += level_bytes(guide, above);
  return offset;
}

// A block stages the line before a tier too.
static u64 staged_tier_bytes(GuideLayout layout, u32 tier) {
  u64 width = LINE_BYTES >> layout.line_bits;
  return LINE_BYTES + ((u64)tier_count(layout, tier) + GROUP_LINES) * width;
}

static u64 most_copied_keys(const Module *module, const GuideTuning *tuning) {
  u64 bytes = lesser(tuning->most_copied_bytes, module_staging_bytes(module));
  return (bytes - LINE_BYTES) / key_bytes(module->type) - GROUP_LINES;
}

// Tier 1 has a key for each line.
static u64 most_tiered_keys(const Module *module, const GuideTuning *tuning) {
  u64 width = key_bytes(module->type);
  u64 ends = module_device(module)->cache_bytes / tuning->cache_part / width;
  return greater(ends, most_copied_keys(module, tuning)) * (LINE_BYTES / width);
}

Guide guide_plan(const Module *module, KeyTable table, bool with_sums, const GuideTuning *tuning) {
  u32 width = key_bytes(module->type);
  size_t past = device_misalignment(module->device, table.keys, LINE_BYTES);
  Guide guide = {.table = table,
                 .layout = {.n = table.n,
                            .head = (u32)(LINE_BYTES - past) % LINE_BYTES / width,
                            .line_bits = bit_length(LINE_BYTES / width) - 1},
                 .has_copy = table.n <= most_copied_keys(module, tuning)};
  GuideLayout *layout = &guide.layout;
  if (table.n > most_tiered_keys(module, tuning)) layout->sample_bits = level_bits(*layout, 1);
  if (staged_tier_bytes(*layout, 0) > tuning->peak_bytes || !guide.has_copy) {
    layout->last_line = ((table.n - layout->head) >> layout->line_bits) - 1;
    layout->height = layout->highest_tier = 1;
    while (guide_staged_bytes(&guide, layout->height) > tuning->peak_bytes) layout->height++;
    while (staged_tier_bytes(*layout, layout->highest_tier) > tuning->peak_bytes)
      layout->highest_tier++;
  }
  if (with_sums) guide.sums = sums_plan(table);
  u64 end = (u64)tier_place(*layout, 0) + (guide.has_copy ? tier_room(*layout, 0) : 0);
  guide.memory.bytes = level_offset(&guide, 1) + end * width + guide.sums.memory.bytes;
  return guide;
}

Guide guide_without_marks(Guide guide) {
  if (!guide.layout.sample_bits) guide.layout.height = 0;
  return guide;
}

// Fewer keys may have a copy, or tiers over the keys themselves, where these have not. Keys that
// start on a line have the most lines.
u64 guide_most_bytes(const Module *module, u32 n, bool with_sums, const GuideTuning *tuning) {
  u64 limits[] = {n, most_tiered_keys(module, tuning), most_copied_keys(module, tuning)};
  u64 most = 0;
  for (size_t i = 0; i < sizeof limits / sizeof *limits; i++) {
    KeyTable table = {.n = (u32)lesser(n, limits[i])};
    most = greater(most, guide_plan(module, table, with_sums, tuning).memory.bytes);
  }
  return most;
}

Buffer guide_from_level(const Guide *guide, u32 level) {
  return buffer_after(guide->memory, level_offset(guide, level));
}

Sums guide_sums(const Guide *guide) {
  return (Sums){guide->sums.table,
                buffer_after(guide->memory, guide->memory.bytes - guide->sums.memory.bytes)};
}

Status guide_build(const Guide *guide, const Module *module, Buffer gate) {
  // This is a little more than the parts have in all.
  u64 items = (u64)level_count(guide->layout, 1) * 4 / 3 + 1;
  if (guide->has_copy) items += tier_room(guide->layout, 0);
  u32 threads = (u32)lesser(module_device(module)->threads, BUILD_THREADS);
  Shape shape = {divide_up(items, threads), threads, 0, 1};
  TRY(LAUNCH(build_guide, module, shape, .keys = guide->table.keys, .index = guide->memory,
             .guide = guide->layout, .kind = key_kind(module->type), .has_copy = guide->has_copy,
             .gate = gate));
  Sums sums = guide_sums(guide);
  return sums_build(&sums, module);
}

// The lowest tier from `tier` up that fits in so many bytes, or else the highest.
static u32 tier_within(GuideLayout layout, u32 tier, u64 bytes) {
  while (tier < layout.highest_tier && staged_tier_bytes(layout, tier) > bytes) tier++;
  return tier;
}

// The tier that blocks of whole tiles stage, and whether they may stage level 1 instead.
static GuideTop top_for_tiles(const Guide *guide, u64 most_staged, u32 count, bool is_long) {
  GuideLayout layout = guide->layout;
  u32 tier = tier_within(layout, !guide->has_copy, most_staged);
  // Level 1 saves as many reads as tier 1 does, in a third of the bytes.
  u64 most_ends = greater(MOST_QUICK_TIER_BYTES, count / QUERIES_PER_TIER_BYTE);
  if (tier_bits(layout, tier) == layout.line_bits && staged_tier_bytes(layout, tier) > most_ends)
    tier++;
  // From level 1 a query reads a single line, and from a tier above the first it reads more.
  bool is_slow = tier_bits(layout, tier) > layout.line_bits ||
                 (tier && is_long && staged_tier_bytes(layout, tier) > MOST_SHORT_TIER_BYTES);
  bool level_pays = layout.height && guide_staged_bytes(guide, 1) <=
                                         lesser(most_staged, count / QUERIES_PER_STAGED_BYTE);
  return (GuideTop){.is_level = is_slow && level_pays, .tier = tier};
}

static GuideTop with_places(GuideLayout layout, GuideTop top) {
  top.level_steps = steps_for(level_count(layout, 1));
  top.samples_place = samples_start(layout, 1) << layout.line_bits;
  top.fine_place = fine_start(layout, 1) << layout.line_bits;
  top.tier_place = tier_place(layout, top.tier);
  top.tier_steps = steps_for(tier_count(layout, top.tier));
  return top;
}

GuideStart guide_start(const Guide *guide, const Module *module, u64 most_staged, u32 count) {
  const DeviceInfo *device = module_device(module);
  u32 width = key_bytes(module->type);
  GuideLayout layout = guide->layout;
  bool is_long = count / device->units >= LONG_BATCH_PER_UNIT;
  bool singly = layout.highest_tier && is_small_batch(device, count);
  most_staged = lesser(most_staged, module_staging_bytes(module));
  most_staged = lesser(most_staged, singly ? MOST_SINGLY_BYTES : (u64)MAX_STEPPED_KEYS * width);
  GuideTop top = singly ? (GuideTop){.tier = tier_within(layout, 1, most_staged)}
                        : top_for_tiles(guide, most_staged, count, is_long);
  layout.top = with_places(layout, top);
  u64 staged =
      greater(staged_tier_bytes(layout, top.tier), top.is_level ? guide_staged_bytes(guide, 1) : 0);
  bool one_copy = is_long && tier_bits(layout, top.tier) && staged > device->shared_bytes / 4;
  return (GuideStart){layout, guide_from_level(guide, 1), (u32)(staged / width), one_copy, singly};
}

Status guide_query(const Guide *guide, const Module *module, u64 most_staged,
                   const Request *request) {
  GuideStart start = guide_start(guide, module, most_staged, request->batch.count);
  Search search = {guide->table, start.index,    start.staged, guide_sums(guide).memory,
                   start.layout, start.one_copy, start.singly};
  return search_query(&search, module, request);
}
