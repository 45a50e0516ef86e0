// The kernel for CONTAINS_OPS, for a search that has made those of ops.cuh and serves these too.
#pragma once

#include "kernels/search/ops.cuh"

// `answers` is null for contains.
KERNEL search_contains(IN(Key, keys), u32 n, u32 kind, IN(Key, index), u32 staged, Layout layout,
                       IN(u32, gate), IN(Key, queries), u32 count, u32 wide, IN(u32, fetched),
                       OUT(u32, answers), OUT(u8, found) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, top);
  Searched in = open_searched(keys, n, kind, index, top, staged, &layout);
  FOR_TILES_BY_WAY (tile, count, WAY_OF(in, layout)) {
    Key query[PER_THREAD];
    u32 rank[PER_THREAD];
    u8 hit[PER_THREAD];
    tile_load(tile, queries, kind, query);
    u32 hits = find_all(in, layout, query, rank);
    FOR_EACH (i, PER_THREAD) hit[i] = hits >> i & 1;
    TILE_STORE(tile, found, hit)
    FOR_EACH (i, PER_THREAD) {
      if (answers && tile_has(tile, i))
        store_match(answers, wide, fetched, tile.first + i * LANES, rank[i], hit[i]);
    }
  }
}
