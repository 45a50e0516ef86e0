// Streams queries in and answers out. Each group of LANES threads takes a tile of
// LANES * PER_THREAD neighbouring queries, so every access is coalesced at any alignment.
// The threads of a group take the same number of tiles, and may exchange values inside the loop.
#pragma once

#include "kernels/blocks/key_order.h"
#include "kernels/blocks/staging.h"
#include "kernels/device/dialect.h"

typedef struct {
  u64 first;  // this thread's first query
  int left;   // the queries from there to the end of the tile or batch; may be negative
  bool live;  // whether the group has any query
} Tile;

DEVICE Tile tile_at(u64 first, u32 count) {
  u32 lane = thread_id() % LANES;
  u64 start = first - lane;
  int size = start < count ? (int)lesser(count - start, (u64)LANES * PER_THREAD) : 0;
  Tile tile = {first, size - (int)lane, size > 0};
  return tile;
}

DEVICE u64 first_query(u32 thread) {
  return (u64)(thread / LANES) * LANES * PER_THREAD + thread % LANES;
}

#define FOR_TILES(tile, count)                                               \
  for (Tile tile = tile_at(first_query(grid_thread_id()), count); tile.live; \
       tile = tile_at(tile.first + (u64)grid_threads() * PER_THREAD, count))

DEVICE bool tile_has(Tile tile, int i) { return i * LANES < tile.left; }

#define TILE_STORE(tile, to, answers)                                                       \
  FOR_EACH (at_, PER_THREAD) {                                                              \
    if (tile_has(tile, at_)) STORE_ONCE((to) + (tile).first + at_ * LANES, (answers)[at_]); \
  }

// Loads this thread's queries, ordered. Those past the end of the batch become a harmless key.
DEVICE void tile_load(Tile tile, GLOBAL const Key *queries, u32 kind, Key query[PER_THREAD]) {
  GLOBAL const Key *own = queries + tile.first;
  FOR_EACH (i, PER_THREAD) query[i] = tile_has(tile, i) ? LOAD_ONCE(own + i * LANES) : 0;
  ORDER_ALL(query, PER_THREAD, kind)
}

// These store ranks, counts or sums, in 64 bits each if `wide`.
DEVICE void store_rank(GLOBAL u32 *to, bool wide, u64 place, u64 rank) {
  if (wide) {
    STORE_ONCE((GLOBAL u64 *)to + place, rank);
  } else {
    STORE_ONCE(to + place, (u32)rank);
  }
}

// Stores the rank, or if there are values to fetch, the one at a hit's rank and 0 for a miss. They
// are as wide as the answers.
DEVICE void store_match(GLOBAL u32 *to, bool wide, GLOBAL const u32 *fetched, u64 place, u32 rank,
                        bool hit) {
  if (!fetched || !hit) {
    store_rank(to, wide, place, fetched ? 0 : rank);
  } else if (wide) {
    STORE_ONCE((GLOBAL u64 *)to + place, ((GLOBAL const u64 *)fetched)[rank]);
  } else {
    STORE_ONCE(to + place, fetched[rank]);
  }
}

DEVICE void tile_store_ranks(Tile tile, GLOBAL u32 *to, bool wide, const u32 rank[PER_THREAD]) {
  if (wide) {
    TILE_STORE(tile, (GLOBAL u64 *)to, rank)
  } else {
    TILE_STORE(tile, to, rank)
  }
}
