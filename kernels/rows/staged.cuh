// Searches equal rows that fit in shared memory. 0914 shows the idea.
#pragma once

#include "kernels/blocks/steps.h"
#include "kernels/rows/tiles.cuh"

// The steps of steps_layout.h, for queries that may each be in a different row. `byte` goes from
// the start of a query's row to its bound.
DEVICE void step_along_rows(SHARED const Key *staged, Steps steps, const Key sought[PER_THREAD],
                            u32 byte[PER_THREAD]) {
  FOR_EACH (i, PER_THREAD) {
    u32 step = steps.first * KEY_BYTES;
    if (staged_at(staged, byte[i] + step - KEY_BYTES) < sought[i]) byte[i] += step;
  }
  FOR_EACH (down, MAX_STEP_LEVELS) {
    const u32 level = MAX_STEP_LEVELS - 1 - down;
    if (level >= steps.levels) continue;
    FOR_EACH (i, PER_THREAD) {
      if (staged_at(staged + step_of(level) - 1, byte[i]) < sought[i])
        byte[i] += step_of(level) * KEY_BYTES;
    }
  }
}

// step_past_descents, for rows of `n` keys with nothing between them.
DEVICE void walk_past_descents(SHARED const Key *staged, u32 n, const u32 start[PER_THREAD],
                               const Key sought[PER_THREAD], u32 rank[PER_THREAD]) {
  FOR_EACH (i, PER_THREAD) {
    NO_UNROLL
    while (rank[i] < n && staged[start[i] + rank[i]] < sought[i]) rank[i]++;
  }
}

KERNEL search_staged_rows(IN(u8, keys), IN(u8, queries), RowsLayout rows, Bands bands,
                          OUT(u32, answers) WITH_SHARED) {
  USE_SHARED(Key, staged);
  u32 n = rows.keys.length;
  for (u32 tile = block_id(); tile < bands.tiles; tile += grid_blocks()) {
    u32 first_row = tile / bands.parts * bands.rows;
    u32 band_rows = min(bands.rows, rows.count - first_row);
    u32 skipped = tile % bands.parts * bands.tile;
    u32 first = first_row * rows.queries.length + skipped;
    u32 size = min(bands.tile, band_rows * rows.queries.length - skipped);
    prefetch_queries(rows, queries, first, size);
    stage_samples(staged, false, any_keys(keys, rows.type), 0, first_row * n, band_rows * n);

    FOR_ROUNDS (own, size) {
      u32 place[PER_THREAD];
      Key sought[PER_THREAD];
      u32 start[PER_THREAD];
      u32 rank[PER_THREAD];
      round_load(rows, queries, first, size, own, place, sought);
      FOR_EACH (i, PER_THREAD) {
        start[i] = multiply_high(2 * (place[i] - first), bands.reciprocal) * n;
        rank[i] = start[i] * KEY_BYTES;
      }
      step_along_rows(staged, bands.steps, sought, rank);
      FOR_EACH (i, PER_THREAD) rank[i] = rank[i] / KEY_BYTES - start[i];
      if (key_kind((KeyType)rows.type) == KIND_FLOAT && may_stop_short(bands.steps, n, rank))
        walk_past_descents(staged, n, start, sought, rank);
      FOR_EACH (i, PER_THREAD) rank[i] = sought[i] < rows.upper ? n : rank[i];
      round_store(rows, answers, first, size, own, rank);
    }
    block_barrier();  // the next tile may not overwrite keys that a slower warp still reads
  }
}
