// The thresholds that choose a route, and their reasons. They were tuned on an H100, and scale with
// the device. A round is the queries that give each unit one block's work: 270,336 on that card.
#pragma once

#include "kernels/device/types.h"

static const struct {
  u32 plain_team_bits, near_cache_part, build_factor, cached_build_half_rounds, build_rounds,
      brief_rounds, crowd_queries_per_line, split_cache_part, split_keys_per_query,
      slowest_split_rounds, packed_split_rounds, split_rounds, sure_split_rounds, most_in_part,
      resident_bytes_per_query, crowd_keys_per_query, most_split_bytes, window_rounds, look_threads,
      staged_bytes;
} route_tuning = {
    // On keys that are in cache, teams of 16 threads beat the guide.
    .plain_team_bits = 4,
    // On keys that take only this part of L2, so do single threads with a small batch.
    .near_cache_part = 128,
    // One call builds an index from about one query for each line of keys. It wants this many times
    // more if the keys fit in cache, where bisecting is cheap, and as many times fewer if they
    // dwarf it.
    .build_factor = 4,
    // A smaller batch does not repay the build's launch, or for large keys the look at the batch.
    .cached_build_half_rounds = 3,
    .build_rounds = 3,
    // With fewer queries a build makes no marks, and there is none for keys that are near.
    .brief_rounds = 6,
    // Queries that crowd together bisect quickly, so it takes this many to repay a build.
    .crowd_queries_per_line = 2,
    // The split overtakes the direct route at about these sizes of the keys and the batch. A packed
    // index has a third of the bytes to read, and so needs a third of the queries.
    .split_cache_part = 16,
    .split_keys_per_query = 32,
    // The slower the direct route, the sooner a split repays its launches. It is slowest where a
    // query reads the guide, the keys and then a value or a remainder.
    .slowest_split_rounds = 6,
    .packed_split_rounds = 12,
    .split_rounds = 24,
    // Only from here on does a split beat lines that are in cache.
    .sure_split_rounds = 48,
    // Resident buckets stream all the keys and values. With more bytes than this for each query,
    // the guide's buckets are quicker.
    .resident_bytes_per_query = 40,
    // With resident buckets and this many queries, the split suits those that crowd together too.
    .crowd_keys_per_query = 4,
    // These keep a split's scratch under the 1.5 GB that rungs.h promises.
    .most_in_part = 1 << 27,
    .most_split_bytes = 1490000000,
    // With fewer queries, placing the windows would cost a fifth of the call. From here on,
    // RUNGS_SORTED has the device look at a batch that would not be split.
    .window_rounds = 6,
    .look_threads = 512,  // each samples one query
    // Staging more of the guide would leave a unit too little cache.
    .staged_bytes = 168 << 10,
};
