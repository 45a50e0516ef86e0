// The numbers that a guide is tuned by, and their reasons.
#pragma once

#include "kernels/device/types.h"

typedef struct {
  // Levels and tiers are added until one has no more bytes than this, which every device can stage.
  u32 peak_bytes;
  // Keys up to this size are copied into the index, and then searched wholly in shared memory.
  u32 most_copied_bytes;
  // Tier 0 is the keys while tier 1 fits in this part of the cache.
  u32 cache_part;
} GuideTuning;

static const GuideTuning guide_tuning = {
    .peak_bytes = 1024, .most_copied_bytes = 168 << 10, .cache_part = 3};

enum {
  // A batch with fewer queries than this for each byte of level 1 takes the tiers, which stage
  // less.
  QUERIES_PER_STAGED_BYTE = 8,
  // Staging a larger tier 1 is repaid only by so many queries for each of its bytes.
  MOST_QUICK_TIER_BYTES = 100 << 10,
  QUERIES_PER_TIER_BYTE = 32,
  // In a long batch, marks that seldom tie are quicker than a search of a larger tier 1.
  MOST_SHORT_TIER_BYTES = 48 << 10,
  // One copy of a large top leaves a unit more cache than two do, but a single block overlaps
  // nothing with its start and end. That pays from this many queries for each unit.
  LONG_BATCH_PER_UNIT = 1 << 17,
  // In a small batch each query has a thread. A block then has so few queries that a larger tier
  // costs more than the reads that it saves.
  MOST_SINGLY_BYTES = 8600,
};

// A thread of a build reads a whole group, so small blocks are needed to keep every unit busy.
enum { BUILD_THREADS = 128 };
