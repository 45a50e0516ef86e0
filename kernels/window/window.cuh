// Answers each tile that has a window (layout.h) by streaming the window through shared memory.
#pragma once

#include "kernels/bisect/bisect.cuh"
#include "kernels/blocks/steps.h"
#include "kernels/window/posts.cuh"

// A block's tile is WINDOW_PARTS of stream.h's rounds, so each warp has queries all along it, and
// has work in every chunk.
DEVICE Tile part_of(WindowLayout windows, u32 tile, u32 part) {
  u64 start = ((u64)tile << windows.tile_bits) + part * block_threads() * PER_THREAD;
  return tile_at(start + first_query(thread_id()), windows.count);
}

// Starts to copy the first keys of `rest`, and returns how many. They follow a pack of padding.
DEVICE u32 start_chunk(SHARED Key *staged, GLOBAL const Key *keys, Window rest, u32 most) {
  u32 size = min(rest.end - rest.first, most);
  stage_packs((SHARED uint4 *)staged + 1, (GLOBAL const uint4 *)(keys + rest.first),
              size / PACK_KEYS);
  return size;
}

DEVICE void finish_chunk(SHARED Key *staged, u32 size, u32 kind) {
  stage_end();
  FOR_BLOCK (i, kind == KIND_UNSIGNED ? 0 : size / PACK_KEYS) {
    Pack pack = ((SHARED Pack *)staged)[i + 1];
    ORDER_ALL(pack.key, PACK_KEYS, kind)
    ((SHARED Pack *)staged)[i + 1] = pack;
  }
  block_barrier();
}

KERNEL search_windows(IN(Key, keys), WindowLayout windows, u32 kind, u32 upper, IN(Key, queries),
                      IN(Window, posts), u32 wide, OUT(u32, answers), IN(u32, gate) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, staged);
  for (u32 tile = block_id(); tile < windows.tiles; tile += grid_blocks()) {
    const Window window = window_of(windows, posts, tile);
    if (window.end == 0) continue;
    Window rest = window;
    u32 size = start_chunk(staged, keys, rest, windows.chunk);

    Key query[WINDOW_PARTS][PER_THREAD];
    u32 waiting = 0;  // a bit for each query that has no answer yet
    FOR_EACH (part, WINDOW_PARTS) {
      Tile own = part_of(windows, tile, part);
      tile_load(own, queries, KIND_UNSIGNED, query[part]);
      FOR_EACH (i, PER_THREAD) waiting |= (u32)tile_has(own, i) << (part * PER_THREAD + i);
    }
    const Key first_key = ordered(keys[window.first], kind);
    FOR_EACH (part, WINDOW_PARTS) {
      ORDER_ALL(query[part], PER_THREAD, kind)
      FOR_EACH (i, PER_THREAD) query[part][i] += upper;
    }

    for (; size; size = start_chunk(staged, keys, rest, windows.chunk)) {
      finish_chunk(staged, size, kind);
      Key last_key = staged[PACK_KEYS + size - 1];
      Steps steps = steps_for(size);
      FOR_EACH (part, WINDOW_PARTS) {
        u32 inside = 0;
        FOR_EACH (i, PER_THREAD)
          inside |= (u32)(first_key < query[part][i] && query[part][i] <= last_key) << i;
        inside &= waiting >> part * PER_THREAD;
        if (!inside) continue;
        waiting ^= inside << part * PER_THREAD;
        u32 rank[PER_THREAD];
        step_down(staged, PACK_KEYS - 1, steps, query[part], rank);
        if (kind == KIND_FLOAT && may_stop_short(steps, size, rank)) {
          Key sought[PER_THREAD];
          FOR_EACH (i, PER_THREAD)
            sought[i] = min(query[part][i], last_key), rank[i] = min(rank[i], size - 1);
          step_past_descents(staged, PACK_KEYS - 1, sought, rank);
        }
        u64 place = part_of(windows, tile, part).first;
        FOR_EACH (i, PER_THREAD) {
          if (inside >> i & 1) store_rank(answers, wide, place + i * LANES, rest.first + rank[i]);
        }
      }
      rest.first += size;
      block_barrier();
    }

    // The strays are read again, as picking one from registers would put them all in memory.
    for (; waiting; waiting &= waiting - 1) {
      u32 bit = trailing_zeros(waiting);
      u64 place = part_of(windows, tile, bit / PER_THREAD).first + bit % PER_THREAD * LANES;
      Key sought = ordered(queries[place], kind) + upper;
      u32 from = sought <= first_key ? 0 : window.end;
      u32 length = sought <= first_key ? window.first : windows.n - window.end;
      u32 rank = from + bisect(keys + from, length, kind, sought);
      store_rank(answers, wide, place, sought < upper ? windows.n : rank);
    }
    block_barrier();  // without this, PoCL has every thread follow the first through the strays
  }
}
