// Plans, builds and queries the guide of layout.h. 0907 and 0905 show the idea.
#pragma once

#include "kernels/guide/layout.h"
#include "kernels/guide/tuning.h"
#include "kernels/sums/sums.h"

typedef struct {
  KeyTable table;
  GuideLayout layout;
  bool has_copy;  // of the keys, as tier 0
  Sums sums;      // their memory ends the guide's
  Buffer memory;  // planning sets its size, and the caller then supplies it, aligned to 128
} Guide;

// It serves range_sum only `with_sums`. The table's arrays must outlast the guide.
Guide guide_plan(const Module *module, KeyTable table, bool with_sums, const GuideTuning *tuning);

// The same guide with no levels, if its tiers reach the keys without them. It builds sooner, fits
// in the same memory, and serves only guide_query and guide_start.
Guide guide_without_marks(Guide guide);

// Enough memory for the guide of any array of up to `n` keys, wherever it starts.
u64 guide_most_bytes(const Module *module, u32 n, bool with_sums, const GuideTuning *tuning);

// What a block stages of a level.
u64 guide_staged_bytes(const Guide *guide, u32 level);

// The guide's memory from the start of a level on.
Buffer guide_from_level(const Guide *guide, u32 level);

Sums guide_sums(const Guide *guide);

// What a kernel is given to follow the guide.
typedef struct {
  GuideLayout layout;
  Buffer index;   // from level 1
  u32 staged;     // the most keys that a block copies to shared memory
  bool one_copy;  // of those for a whole unit, which then runs a single large block
  bool singly;    // each query has a thread of its own, as in kernels/search/singly.cuh
} GuideStart;

// From the best top for `count` queries that takes no more than `most_staged` bytes of shared
// memory.
GuideStart guide_start(const Guide *guide, const Module *module, u64 most_staged, u32 count);

// These only enqueue. The module's program includes guide.cuh.
Status guide_build(const Guide *guide, const Module *module, Buffer gate);
Status guide_query(const Guide *guide, const Module *module, u64 most_staged,
                   const Request *request);
