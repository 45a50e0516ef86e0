// Seeded draws from a dataset's keys, for workloads that do not give the device the sorted array.
#ifndef HARNESS_WORKLOADS_DRAWS_H
#define HARNESS_WORKLOADS_DRAWS_H

#include "harness/data/dataset.h"

// Draws size * oversample keys without replacement (or all, if there are fewer), sorts them, and
// keeps `size` that are evenly spaced from the first to the last.
Status draw_sample(const Dataset *data, u64 size, u64 oversample, Array *sample);

// The rank of the key that comes `i`-th when the keys are shuffled.
u64 shuffled_rank(const Dataset *data, u64 i);

// Each key, and after each the next number, which is absent unless it is the next key.
Status draw_keys_and_gaps(const Dataset *data, Array *queries);

// Whether query `i` of those is a key, and if so its first rank.
bool is_key_not_gap(const Dataset *data, size_t i, size_t *rank);

#endif
