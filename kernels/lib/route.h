// Chooses how the library answers a batch, from the op, the two counts and the device alone.
#ifndef KERNELS_LIB_ROUTE_H
#define KERNELS_LIB_ROUTE_H

#include "kernels/blocks/job.h"

extern const Program library_program;

// What the caller has, and says.
typedef struct {
  bool indexed;  // if not, the op is a bound, and any index is built in scratch
  bool sorted;
} Call;

typedef enum { ROUTE_PLAIN, ROUTE_SORTED, ROUTE_DIRECT, ROUTE_SPLIT } Way;

typedef struct {
  Way way;
  Way if_sorted;       // where that differs, as it does for a split, the device chooses (gate.h)
  u32 pass;            // the queries that are split at a time
  size_t index_bytes;  // of scratch, for an index that this call builds
  size_t scratch_bytes;
} Route;

// The best route for `count` queries that needs no more scratch than the job has.
Route route_choose(const Job *job, Call call, u32 count);

// Only enqueues. The job's index and scratch start on multiples of 128 bytes.
Status route_answer(const Job *job, Call call, const Batch *batch);

#endif
