// The kernels for every search op, made from the lower_bounds function that search.h asks for.
#ifndef KERNELS_BLOCKS_SEARCH_OPS_H
#define KERNELS_BLOCKS_SEARCH_OPS_H

#include "kernels/blocks/op.h"
#include "kernels/blocks/search.h"
#include "kernels/blocks/sums.h"

// Ordered keys are integers, so an upper bound is the lower bound of the next one, if there is one.
DEVICE void bounds(Searched in, Layout layout, bool upper, const Key query[PER_THREAD],
                   u32 rank[PER_THREAD]) {
  Key sought[PER_THREAD];
  FOR_EACH (i, PER_THREAD) sought[i] = query[i] + upper;
  lower_bounds(in, layout, sought, rank);
  FOR_EACH (i, PER_THREAD) rank[i] = sought[i] < query[i] ? in.n : rank[i];
}

// The three kernels share their parameters, so that one call launches any of them.
#define SEARCH_KERNEL(name, Answer)                                                                \
  KERNEL name(IN(Key, keys), IN(Key, values), IN(Key, index), IN(u64, sums), Layout layout, u32 n, \
              u32 kind, u32 op, u32 staged, IN(Key, queries), IN(Key, ends), OUT(Answer, answers), \
              OUT(u8, found), u32 count WITH_SHARED)

#define OPEN_SEARCHED(in)                                \
  SEEK(keys), SEEK(values), SEEK(index), SEEK(sums);     \
  SEEK(queries), SEEK(ends), SEEK(answers), SEEK(found); \
  USE_SHARED(Key, top);                                  \
  stage(top, index, staged);                             \
  Searched in = {keys, index, top, n, kind}

SEARCH_KERNEL(search_bound, u32) {
  OPEN_SEARCHED(in);
  FOR_TILES (tile, count) {
    Key query[PER_THREAD];
    u32 rank[PER_THREAD];
    tile_load(tile, queries, kind, query);
    bounds(in, layout, op == OP_UPPER_BOUND, query, rank);
    TILE_STORE(tile, answers, rank)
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
    lower_bounds(in, layout, query, rank);
    FOR_EACH (i, PER_THREAD) hit[i] = rank[i] < n && ordered(keys[rank[i]], kind) == query[i];
    FOR_EACH (i, PER_THREAD) value[i] = hit[i] ? LOAD_ONCE(values + rank[i]) : 0;
    TILE_STORE(tile, answers, value)
    TILE_STORE(tile, found, hit)
  }
}

// Counts are 32 bits and sums 64.
SEARCH_KERNEL(search_range, u32) {
  OPEN_SEARCHED(in);
  FOR_TILES (tile, count) {
    Key query[PER_THREAD];
    u32 begin[PER_THREAD];
    u32 end[PER_THREAD];
    tile_load(tile, queries, kind, query);
    lower_bounds(in, layout, query, begin);
    tile_load(tile, ends, kind, query);
    bounds(in, layout, true, query, end);
    if (op == OP_RANGE_COUNT) {
      FOR_EACH (i, PER_THREAD) end[i] = end[i] > begin[i] ? end[i] - begin[i] : 0;
      TILE_STORE(tile, answers, end)
    } else {
      u64 sum[PER_THREAD];
      FOR_EACH (i, PER_THREAD) sum[i] = sum_between(values, sums, n, begin[i], end[i]);
      TILE_STORE(tile, (GLOBAL u64 *)answers, sum)
    }
  }
}

#endif
