// Lower and upper bounds with no index, so there is nothing to build. A thread bisects the keys for
// each query. It starts among samples that its block has staged, and may end with the guesses of
// guess.cuh. A batch too small to fill the device gives each query a team of threads instead.
#pragma once

#include "kernels/batch/request.h"
#include "kernels/bisect/tuning.h"

typedef struct {
  KeyTable table;
  u32 threads;
  u32 team_bits;  // log2 of the threads that a query has
  u32 waves;      // as in Shape
} Bisection;

// For one batch of `count` queries.
Bisection bisect_plan(const Module *module, KeyTable table, u32 count, const BisectTuning *tuning);

// Only enqueues. The module's program includes bisect.cuh.
Status bisect_query(const Bisection *bisection, const Module *module, const Request *request);
