// Every search op follows from one function that ranks a thread's queries. A search supplies it:
//
//   #include "experiments/expt_0950/layout.h"  // defines Layout, for the host too
//   #include "kernels/search/searched.cuh"
//   DEVICE void lower_bounds(Searched in, Layout layout, const Key query[PER_THREAD],
//                            u32 rank[PER_THREAD]) { ... }
//   #include "kernels/search/ops.cuh"
//
// Queries arrive ordered (key_order.h). Threads that share a tile (stream.h) all make each call.
// A search that sees for itself which queries are keys may define find_all and HAS_FIND_ALL too.
// One that chooses on the device what to stage defines stage_index and HAS_STAGE_INDEX.
// One that has two long ways to search defines WAY_OF, as ops.cuh describes.
#pragma once

#include "kernels/blocks/stream.h"

typedef struct {
  GLOBAL const Key *keys;  // the caller's bits
  GLOBAL const Key *index;
  SHARED const Key *top;  // the start of the index, staged
  u32 n;
  u32 kind;
} Searched;
