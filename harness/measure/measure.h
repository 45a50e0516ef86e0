// Takes one case from its data to a verified result.
#ifndef HARNESS_MEASURE_MEASURE_H
#define HARNESS_MEASURE_MEASURE_H

#include "harness/results/row.h"
#include "harness/workloads/case.h"

// Fills in what the row learns from running: the data's sizes and checksum, the timing, and
// `verified`, which stays empty if the case did not get as far as its answers. A wrong case has no
// timing. `data` carries datasets from one call to the next.
Status measure_case(Device *device, Dataset *data, const Case *c, Row *row);

#endif
