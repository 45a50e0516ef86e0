// The steps of a binary search of sorted keys in shared memory. Steps that are powers of two would
// send a warp's probes all to one bank. These are a 33rd shorter, so the probes spread over the
// banks nearly as an Eytzinger tree's do while the keys stay in order. The rounding is the one
// that has the fewest conflicts for random queries, over both widths of key.
#pragma once

#include "kernels/device/types.h"

enum { MAX_STEP_LEVELS = 16, MAX_STEPPED_KEYS = 1 << MAX_STEP_LEVELS };

// A search takes the `first` step, and then those of levels `levels` - 1 down to 0.
typedef struct {
  u32 first;
  u32 levels;
} Steps;

// No step is more than 1 above the sum of those below it, so every rank can be reached.
ANYWHERE u32 step_of(u32 level) {
  u32 power = 1U << level;
  return power - (power + 8) / 33;
}

ANYWHERE Steps steps_for(u32 keys) {
  u32 levels = 0;
  u32 reach = 0;
  while (2 * reach + 1 < keys) reach += step_of(levels++);
  Steps steps = {keys - reach, levels};
  return steps;
}
