// The kernels for every search op, made from the lower_bounds function that search.h asks for.
#ifndef KERNELS_BLOCKS_SEARCH_OPS_H
#define KERNELS_BLOCKS_SEARCH_OPS_H

#include "kernels/blocks/gate.h"
#include "kernels/blocks/op.h"
#include "kernels/blocks/search.h"
#include "kernels/blocks/sums.h"

#ifndef HAS_FIND_ALL
// Ranks the queries, and returns a bit for each that is a key.
DEVICE u32 find_all(Searched in, Layout layout, const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  u32 hits = 0;
  lower_bounds(in, layout, query, rank);
  FOR_EACH (i, PER_THREAD) {
    if (rank[i] < in.n && ordered(in.keys[rank[i]], in.kind) == query[i]) hits |= 1U << i;
  }
  return hits;
}
#endif

// The three kernels share their parameters, so that one call launches any of them.
#define SEARCH_KERNEL(name, Answer)                                                                \
  KERNEL name(IN(Key, keys), IN(Key, values), IN(Key, index), IN(u64, sums), Layout layout, u32 n, \
              u32 kind, u32 op, u32 wide, u32 staged, IN(Key, queries), IN(Key, ends),             \
              OUT(Answer, answers), OUT(u8, found), u32 count, IN(u32, gate) WITH_SHARED)

#define OPEN_SEARCHED(in)                                \
  SEEK(keys), SEEK(values), SEEK(index), SEEK(sums);     \
  SEEK(queries), SEEK(ends), SEEK(answers), SEEK(found); \
  LEAVE_IF_SHUT(gate);                                   \
  USE_SHARED(Key, top);                                  \
  stage(top, index, staged);                             \
  Searched in = {keys, index, top, n, kind}

SEARCH_KERNEL(search_bound, u32) {
  OPEN_SEARCHED(in);
  FOR_TILES (tile, count) {
    Key query[PER_THREAD];
    u32 rank[PER_THREAD];
    tile_load(tile, queries, kind, query);
    // Ordered keys are integers, so an upper bound is the lower bound of the next, if there is one.
    Key upper = op == OP_UPPER_BOUND;
    FOR_EACH (i, PER_THREAD) query[i] += upper;
    lower_bounds(in, layout, query, rank);
    FOR_EACH (i, PER_THREAD) rank[i] = query[i] < upper ? n : rank[i];
    tile_store_ranks(tile, answers, wide, rank);
  }
}

SEARCH_KERNEL(search_find, Key) {
  OPEN_SEARCHED(in);
  FOR_TILES (tile, count) {
    Key query[PER_THREAD];
    Key value[PER_THREAD];
    u32 rank[PER_THREAD];
    u8 hit[PER_THREAD];
    tile_load(tile, queries, kind, query);
    u32 hits = find_all(in, layout, query, rank);
    FOR_EACH (i, PER_THREAD) hit[i] = hits >> i & 1;
    FOR_EACH (i, PER_THREAD) value[i] = hit[i] ? LOAD_ONCE(values + rank[i]) : 0;
    TILE_STORE(tile, answers, value)
    TILE_STORE(tile, found, hit)
  }
}

// Counts are as wide as ranks, and sums are 64 bits.
SEARCH_KERNEL(search_range, u32) {
  OPEN_SEARCHED(in);
  FOR_TILES (tile, count) {
    Key first[PER_THREAD];
    Key last[PER_THREAD];
    u32 begin[PER_THREAD];
    u32 end[PER_THREAD];
    tile_load(tile, queries, kind, first);
    tile_load(tile, ends, kind, last);
    // The two ends of a range are searched together, as they often want the same lines.
    FOR_EACH (part, 2) {
      const int from = part * PER_THREAD / 2;
      Key sought[PER_THREAD];
      u32 rank[PER_THREAD];
      FOR_EACH (i, PER_THREAD) sought[i] = i % 2 ? last[from + i / 2] + 1 : first[from + i / 2];
      lower_bounds(in, layout, sought, rank);
      FOR_EACH (i, PER_THREAD / 2) {
        int at = 2 * i;
        begin[from + i] = rank[at];
        end[from + i] = sought[at + 1] ? rank[at + 1] : n;
      }
    }
    if (op == OP_RANGE_COUNT) {
      FOR_EACH (i, PER_THREAD) end[i] = end[i] > begin[i] ? end[i] - begin[i] : 0;
      tile_store_ranks(tile, answers, wide, end);
    } else {
      u64 sum[PER_THREAD];
      FOR_EACH (i, PER_THREAD) sum[i] = sum_between(values, sums, n, begin[i], end[i], true);
      TILE_STORE(tile, (GLOBAL u64 *)answers, sum)
    }
  }
}

#endif
