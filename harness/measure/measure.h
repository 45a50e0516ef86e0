// Takes one case from its data to a verified result.
#pragma once

#include "harness/measure/allocations.h"
#include "harness/workloads/row.h"
#include "harness/workloads/workload.h"

// Fills in what the row learns from running: the data's sizes and checksum, the timing, and
// the outcome, which stays empty if the case did not get as far as its answers. A wrong case has no
// timing. `data` carries a dataset from one call to the next, and `memory`, which names the device,
// carries its uploads. The caller frees both.
Status measure_case(Allocations *memory, Dataset *data, const Case *c, Row *row);

// The middle of that, for a caller that has its own data and wants the answers. The problem needs
// only `c` and `data`. Call problem_free after a failure too.
Status measure_problem(Allocations *memory, Problem *problem, Row *row);
void problem_free(Problem *problem);
