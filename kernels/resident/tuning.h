// The numbers that resident buckets are tuned by, and their reasons.
#pragma once

#include "kernels/device/types.h"

typedef struct {
  u32 threads, shortest_run, shortest_forced_run, chosen_buckets_percent, transposed_run, runs_part,
      cells_part, queries_per_cell, waves, fewest_rounds, cache_part, staggered_waves,
      bytes_per_staggered_clock;
} ResidentTuning;

static const ResidentTuning resident_tuning = {
    .threads = 1024,  // a block has a unit to itself
    // With more buckets, a tile has too few queries in each to read well. Contents that leave some
    // of their bytes outside are a last resort, and may have more.
    .shortest_run = 7,
    .shortest_forced_run = 3,
    // They have no more buckets than this part of a tile's queries unless they must, which keeps
    // scratch to 2.5 bytes a query.
    .chosen_buckets_percent = 18,
    // With shorter runs than this, transposing their starts saves more than its launch.
    .transposed_run = 32,
    // A share's list of runs and its table of cells take up to these parts of shared memory.
    .runs_part = 7,
    .cells_part = 28,
    .queries_per_cell = 4,  // with fewer, a cell costs more to fill than it saves
    // With fewer shares for each unit they would not finish together, but a share with fewer
    // rounds of queries would not repay its staging.
    .waves = 4,
    .fewest_rounds = 4,
    // What the running blocks read from outside shared memory should fit in this part of the cache.
    .cache_part = 3,
    // The starts of a search that gathers are spread over about the time of a share, which follows
    // the bytes of its values. With fewer shares for each unit the wait would not be repaid.
    .staggered_waves = 12,
    .bytes_per_staggered_clock = 32,
};
