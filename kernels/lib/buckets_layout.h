// The buckets of a split search. Each is an equal run of the guide's groups, so it holds as many
// keys as any other whatever their distribution, and its part of level 1 fits in shared memory.
#ifndef KERNELS_LIB_BUCKETS_LAYOUT_H
#define KERNELS_LIB_BUCKETS_LAYOUT_H

#include "kernels/lib/guide_layout.h"

typedef struct {
  Guide guide;
  u32 groups;    // in each bucket but the last; a multiple of 4
  Steps among;   // over the samples between buckets
  Steps within;  // over the samples inside a whole bucket
  Steps last;    // and inside the last one
  u32 crowded;   // whether there are so many queries that nearly every line will be wanted
} Buckets;

// The shared memory of bucket_bounds.h.
ANYWHERE u32 bounds_bytes(u32 buckets, u32 key_bytes) {
  return (u32)round_up(((u64)buckets + 1) * (key_bytes == 8 ? 12 : 4), 16);
}

#endif
