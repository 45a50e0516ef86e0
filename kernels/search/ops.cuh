// The kernels for every search op, made from the lower_bounds function that searched.cuh asks for.
#pragma once

#include "kernels/batch/op.h"
#include "kernels/blocks/gate.h"
#include "kernels/search/ranges.cuh"
#include "kernels/search/searched.cuh"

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

#ifndef HAS_STAGE_INDEX
// Copies the first `staged` keys of the index into shared memory, with the whole block.
DEVICE void stage_index(SHARED Key *top, GLOBAL const Key *index, u32 staged,
                        const Layout *layout) {
  (void)layout;
  stage(top, index, staged);
}
#endif

// A search that takes one of two long ways can have a loop compiled for each, so that they do not
// compete for registers. WAY_OF gives 0 or 1 for what is searched and its layout.
#ifndef WAY_OF
#define WAY_OF(in, layout) 0
#endif
#define FOR_TILES_BY_WAY(tile, count, way) \
  FOR_EACH (way_, 2)                       \
    if ((way) == (u32)way_)                \
      FOR_TILES (tile, count)

DEVICE Searched open_searched(GLOBAL const Key *keys, u32 n, u32 kind, GLOBAL const Key *index,
                              SHARED Key *top, u32 staged, Layout *layout) {
  stage_index(top, index, staged, layout);
  Searched in = {keys, index, top, n, kind};
  return in;
}

KERNEL search_bound(IN(Key, keys), u32 n, u32 kind, IN(Key, index), u32 staged, Layout layout,
                    IN(u32, gate), IN(Key, queries), u32 count, u32 upper, u32 wide,
                    OUT(u32, answers) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, top);
  Searched in = open_searched(keys, n, kind, index, top, staged, &layout);
  FOR_TILES_BY_WAY (tile, count, WAY_OF(in, layout)) {
    Key query[PER_THREAD];
    u32 rank[PER_THREAD];
    tile_load(tile, queries, kind, query);
    // Ordered keys are integers, so an upper bound is the lower bound of the next, if there is one.
    FOR_EACH (i, PER_THREAD) query[i] += upper;
    lower_bounds(in, layout, query, rank);
    FOR_EACH (i, PER_THREAD) rank[i] = query[i] < upper ? n : rank[i];
    tile_store_ranks(tile, answers, wide, rank);
  }
}

KERNEL search_find(IN(Key, keys), u32 n, u32 kind, IN(Key, index), u32 staged, Layout layout,
                   IN(u32, gate), IN(Key, queries), u32 count, IN(Key, values), OUT(Key, answers),
                   OUT(u8, found) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, top);
  Searched in = open_searched(keys, n, kind, index, top, staged, &layout);
  FOR_TILES_BY_WAY (tile, count, WAY_OF(in, layout)) {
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

KERNEL search_range(IN(Key, keys), u32 n, u32 kind, IN(Key, index), u32 staged, Layout layout,
                    IN(u32, gate), IN(Key, queries), u32 count, IN(Key, ends), u32 op, u32 wide,
                    IN(Key, values), IN(u64, sums), OUT(u32, answers) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, top);
  Searched in = open_searched(keys, n, kind, index, top, staged, &layout);
  FOR_TILES_BY_WAY (tile, count, WAY_OF(in, layout)) {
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
    store_ranges(tile, op, wide, values, sums, n, begin, end, answers);
  }
}
