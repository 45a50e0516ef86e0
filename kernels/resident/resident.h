// Plans the resident buckets of layout.h, and searches those of plain keys. 0912 shows the idea.
#pragma once

#include "kernels/resident/layout.h"
#include "kernels/resident/tuning.h"
#include "kernels/split/borders.h"

// What a structure's buckets are made of: equal pieces.
typedef struct {
  u32 pieces;
  u32 keys;      // in a piece
  u32 searched;  // of those, the ones that cells.cuh searches
  u32 bytes;     // that a piece takes of shared memory
  u32 outside;   // the bytes of it that queries read from global memory
  bool gathers;  // the search ends with gather.cuh
} Contents;

typedef struct {
  ResidentLayout layout;
  Split split;  // it has no buckets if they would not fit
  u32 threads;
  u32 stagger_clocks;  // for stagger.h, in a search that gathers
  u32 most_buckets;    // that such contents could get, however large
} Resident;

// For a batch of `count` queries.
Resident resident_plan(const Module *module, Contents contents, u32 count,
                       const ResidentTuning *tuning);

Shape resident_shape(const Resident *resident);

// For any op but a range.
Contents resident_contents(const Module *module, KeyTable table, Op op);

// Only enqueues. The request has the count that was planned for, and split_scratch_bytes of
// scratch. The module's program includes resident.cuh.
Status resident_query(const Resident *resident, const Module *module, KeyTable table,
                      const Request *request);
