// Looks at a batch on the device, and opens the gates of the routes that suit it.
#pragma once

#include "kernels/blocks/atomics.h"
#include "kernels/lib/gates.h"
#include "kernels/window/posts.cuh"

// What the block counts. Each thread samples one query, and compares it with another: half of
// them with the next in the batch, which is a step if the two are close, and half with a far one.
enum {
  RISES,
  FALLS,
  CLOSE_PAIRS,
  CLOSE_FAR_PAIRS,
  STEPS_UP,
  STEPS_DOWN,
  STRAYS,
  WINDOWLESS_TILES,
  REPEATED_BORDERS,
  TALLIES
};

// The samples are unevenly spaced, so that no period of the batch hides from them.
DEVICE u64 sample_place(u32 count, u32 sample) {
  u32 stride = count / block_threads();
  return (u64)sample * stride + multiply_high(sample * sample * 0x9e3779b9U, stride);
}

// Whether two queries fall in the same one of LOOK_PARTS equal parts of the keys.
DEVICE bool are_close(SHARED const Key *borders, Key a, Key b) {
  u32 part = 0;
  for (u32 step = LOOK_PARTS / 2; step; step /= 2) {
    Key key = borders[part + step];
    if ((key < a) != (key < b)) return false;
    part += key < a ? step : 0;
  }
  return true;
}

// A query beyond an end of the keys is outside its window too, but costs next to nothing.
DEVICE bool is_stray(GLOBAL const Key *keys, u32 kind, Window packed, Window window, Key query) {
  return window.end &&
         ((window.first > packed.first && query < ordered(keys[window.first], kind)) ||
          (window.end < packed.end && query > ordered(keys[window.end - 1], kind)));
}

DEVICE void set_gates(SHARED const u32 *tally, u32 tiles, Choices can, GLOBAL u32 *gates) {
  u32 samples = block_threads();
  bool windows = tally[WINDOWLESS_TILES] < tiles && tally[STRAYS] <= samples / 16;
  u32 left = windows ? tally[WINDOWLESS_TILES] : max(tiles, 1U);
  // The lines that a crowded batch wants are in cache without a split.
  bool close = tally[CLOSE_PAIRS] >= samples / 4;
  // Scattered queries make one far pair in LOOK_PARTS close. A few buckets hold much of this batch.
  bool lopsided = can.is_short && tally[CLOSE_FAR_PAIRS] >= samples / 36;
  bool crowded = (close && !can.split_crowds) || (lopsided && can.indexed);
  // Queries that are sorted, or in sorted runs, share most of a bisection's reads, so they would
  // repay neither a split nor a build.
  bool sorted = !tally[RISES] || !tally[FALLS];
  bool in_runs = max(tally[STEPS_UP], tally[STEPS_DOWN]) >= samples / 2 - samples / 32;
  // A small batch repays a build only if it is scattered over many keys.
  bool few_keys = tally[REPEATED_BORDERS] >= LOOK_PARTS / 2;
  bool piled = tally[CLOSE_FAR_PAIRS] >= samples / 8;  // a few parts hold most of it
  bool bisects_well = can.builds_for_crowds ? lopsided && (few_keys || piled) : close || few_keys;
  bool disordered = !sorted && !in_runs && (can.indexed || !bisects_well);
  bool split = can.way == ROUTE_SPLIT && disordered && left > tiles / 2 && !crowded;
  bool builds =
      split ? can.split_needs_guide : can.way != ROUTE_PLAIN && disordered && left > tiles / 32;
  bool guide = can.indexed || builds;
  // Tiles without a window bisect more slowly than the plain route does.
  bool plain = !guide && !split && left > tiles / 2;
  gates[GATE_WINDOWS] = windows && !split && !plain;
  gates[GATE_REST] = left && !split && !plain;
  gates[GATE_GUIDE] = guide;
  gates[GATE_SPLIT] = split;
  gates[GATE_PLAIN] = plain;
}

// It runs as one block. A batch that has no windows gives a layout with no tiles. The keys may be
// samples, which are ordered already.
KERNEL look_at_batch(IN(Key, keys), u32 keys_kind, WindowLayout windows, u32 kind, IN(Key, queries),
                     IN(Window, posts), Choices can, OUT(u32, gates) WITH_SHARED) {
  USE_SHARED(Key, borders);
  SHARED u32 *tally = (SHARED u32 *)(borders + LOOK_PARTS);
  u64 at = sample_place(windows.count, thread_id());
  u64 later = thread_id() % 2 ? sample_place(windows.count, thread_id() + 1) : at + 1;
  Key own = ordered(queries[at], kind);
  Key other = ordered(queries[lesser(later, windows.count - 1)], kind);
  FOR_BLOCK (i, LOOK_PARTS) borders[i] = ordered(keys[(u64)windows.n * i / LOOK_PARTS], keys_kind);
  FOR_BLOCK (i, TALLIES) tally[i] = 0;
  u32 windowless = 0;
  FOR_BLOCK (tile, windows.tiles) windowless += window_of(windows, posts, tile).end == 0;
  bool stray = windows.tiles && is_stray(keys, kind, windows.packed,
                                         window_of(windows, posts, at >> windows.tile_bits), own);
  block_barrier();
  FOR_BLOCK (i, LOOK_PARTS - 1) {
    if (borders[i] == borders[i + 1]) fetch_add(tally + REPEATED_BORDERS, 1U);
  }
  if (own != other) fetch_add(tally + (own < other ? RISES : FALLS), 1U);
  bool close = are_close(borders, own, other);
  if (close) fetch_add(tally + CLOSE_PAIRS, 1U);
  if (close && thread_id() % 2) fetch_add(tally + CLOSE_FAR_PAIRS, 1U);
  if (close && thread_id() % 2 == 0 && own <= other) fetch_add(tally + STEPS_UP, 1U);
  if (close && thread_id() % 2 == 0 && own >= other) fetch_add(tally + STEPS_DOWN, 1U);
  if (stray) fetch_add(tally + STRAYS, 1U);
  if (windowless) fetch_add(tally + WINDOWLESS_TILES, windowless);
  block_barrier();
  if (thread_id() == 0) set_gates(tally, windows.tiles, can, gates);
}
