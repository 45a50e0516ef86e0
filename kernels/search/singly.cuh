// One kernel for every op, for a batch that is too short to fill the device. Such a batch is a
// matter of waiting for one read after another, so each query gets a thread of its own.
//
// A search that has made the kernels of ops.cuh and contains.cuh first defines this, which ranks an
// ordered query and returns whether it is a key. Threads that share a tile all make each call.
//
//   DEVICE bool rank_one(Searched in, Layout layout, Key query, u32 *rank);
#pragma once

#include "kernels/search/ops.cuh"

// `values` are those of range_sum, or else those that store_match fetches. A find is a
// lower_bound_contains that fetches them. `answers` is null for contains.
KERNEL search_singly(IN(Key, keys), u32 n, u32 kind, IN(Key, index), u32 staged, Layout layout,
                     IN(u32, gate), IN(Key, queries), u32 count, IN(Key, ends), u32 op, u32 wide,
                     IN(Key, values), IN(u64, sums), OUT(u32, answers),
                     OUT(u8, found) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, top);
  prefetch_line(queries + lesser(grid_thread_id(), count - 1));
  Searched in = open_searched(keys, n, kind, index, top, staged, &layout);
  u32 upper = op == OP_UPPER_BOUND;
  bool is_range = BIT(op) & RANGE_OPS;
  FOR_GRID (i, round_up(count, LANES)) {
    u64 own = lesser(i, count - 1);
    Key query = ordered(LOAD_ONCE(queries + own), kind) + upper;
    Key after = is_range ? ordered(LOAD_ONCE(ends + own), kind) + 1 : 0;
    u32 rank;
    bool hit = rank_one(in, layout, query, &rank);
    if (query < upper) rank = n;
    if (is_range) {
      u32 end;
      rank_one(in, layout, after, &end);
      end = max(rank, after ? end : n);
      u64 total = op == OP_RANGE_SUM ? sum_between(values, sums, n, rank, end, true) : end - rank;
      if (i < count) store_rank(answers, wide, i, total);
    } else if (i < count) {
      if (!(BIT(op) & BOUND_OPS)) found[i] = hit;
      if (answers) store_match(answers, wide, (GLOBAL const u32 *)values, i, rank, hit);
    }
  }
}
