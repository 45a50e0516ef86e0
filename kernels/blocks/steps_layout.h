// The steps of a binary search of sorted keys in shared memory. Steps that are powers of two would
// send a warp's probes all to one bank. These are about a 33rd shorter, so the probes spread over
// the banks nearly as an Eytzinger tree's do while the keys stay in order.
//
// A search ends after the last key that it found to be below its query. It has also read the next
// key, unless it skipped the first step and took all the others. So among keys that are out of
// order, every other rank still brackets its query.
#pragma once

#include "kernels/device/types.h"

enum { MAX_STEP_LEVELS = 16, MAX_STEPPED_KEYS = 1 << MAX_STEP_LEVELS };

// A search takes the `first` step, and then those of levels `levels` - 1 down to 0.
typedef struct {
  u32 first;
  u32 levels;
} Steps;

// Each step is within 1 of the sum of those below it. So every rank can be reached, and the steps
// after a skipped one cannot pass its key. Of the fractions near it, this one has the fewest bank
// conflicts for random queries on 512 to 40,000 keys of either width. A single step that is 1
// longer can cost 6% of a search.
ANYWHERE u32 step_of(u32 level) {
  u32 power = 1U << level;
  return power - (power * 497 + 4096) / 16384;
}

ANYWHERE Steps steps_for(u32 keys) {
  u32 levels = 0;
  u32 reach = 0;
  while (2 * reach + 1 < keys) reach += step_of(levels++);
  Steps steps = {keys - reach, levels};
  return steps;
}
