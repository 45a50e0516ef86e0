// The numbers that a bisection is tuned by, and their reasons.
#pragma once

#include "kernels/device/types.h"

typedef struct {
  u32 fewest_threads, teamed_per_unit, largest_team, drift_cache_factor, drift_rounds, most_waves;
} BisectTuning;

static const BisectTuning bisect_tuning = {
    // A block stages a sample for each thread, so it is as large as leaves no unit idle.
    .fewest_threads = 128,
    // With more threads than this on a unit, their extra reads cost more than the waits they save.
    .teamed_per_unit = 512,
    .largest_team = 16,
    // Blocks that stay for many rounds of an ordered batch drift apart. Among keys of this many
    // times the cache that costs up to a quarter, so new blocks take over after so many rounds.
    .drift_cache_factor = 16,
    .drift_rounds = 8,
    // Each wave adds to the time of a launch whose gate is shut.
    .most_waves = 8,
};
