// Chooses how the library answers a batch, from the op, the two counts and the device alone.
#pragma once

#include "kernels/lib/call.h"
#include "kernels/lib/gates.h"

typedef struct {
  Way way;
  bool looks;          // the device looks at the batch, and may take windows or a lesser way
  u32 part;            // the queries that are split at a time
  size_t index_bytes;  // of scratch, for an index that this call builds
  size_t scratch_bytes;
} Route;

// The best route that needs no more scratch than the request has. It reads only sizes, and wants
// no scratch for a batch that is_small_batch.
Route route_choose(const Call *call);

// Only enqueues.
Status route_answer(const Call *call);
