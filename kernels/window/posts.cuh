// Ranks the posts of layout.h, and gives each tile its window.
#pragma once

#include "kernels/blocks/key_order.h"
#include "kernels/window/layout.h"

enum { POST_READS = 128 / KEY_BYTES };  // of queries, in flight together in 32 registers

// Finds the second least and the second greatest query around a border, so that one stray on
// either side makes no difference. An upper bound is the lower bound of the next ordered key.
DEVICE void post_range(GLOBAL const Key *queries, u32 count, u32 kind, u32 upper, u64 border,
                       Key *low, Key *high) {
  u32 end = (u32)lesser(greater(border + POST_QUERIES / 2, POST_QUERIES), count);
  Key least = *low = KEY_MAX;
  Key most = *high = 0;
  for (u32 done = 0; done < POST_QUERIES; done += POST_READS) {
    Key query[POST_READS];
    FOR_EACH (i, POST_READS) query[i] = queries[end - min(done + i + 1, end)];
    ORDER_ALL(query, POST_READS, kind)
    FOR_EACH (i, POST_READS) {
      Key sought = query[i] + upper;
      *low = min(*low, max(least, sought)), least = min(least, sought);
      *high = max(*high, min(most, sought)), most = max(most, sought);
    }
  }
}

// Moves each of two ranks on by as many `step`s, of three, as end below its query. The six reads
// are in flight together, since a post spends nearly all its time waiting.
DEVICE void step_posts(GLOBAL const Key *keys, u32 kind, u32 step, const Key query[2],
                       u32 rank[2]) {
  Key key[6];
  FOR_EACH (i, 6) key[i] = keys[rank[i / 3] + (i % 3 + 1) * step - 1];
  ORDER_ALL(key, 6, kind)
  FOR_EACH (i, 6) rank[i / 3] += key[i] < query[i / 3] ? step : 0;
}

KERNEL rank_posts(IN(Key, keys), WindowLayout windows, u32 kind, u32 upper, IN(Key, queries),
                  OUT(Window, posts)) {
  FOR_GRID (post, windows.tiles + 1) {
    Key ends[2];
    post_range(queries, windows.count, kind, upper, post << windows.tile_bits, ends, ends + 1);
    // Both are searched together, and only roughly. Random queries part ways in a step or two.
    u32 rank[2] = {0, 0};
    u32 length = windows.n;
    while (length > POST_QUERIES && rank[1] <= (u64)rank[0] + length + windows.widest) {
      step_posts(keys, kind, length / 4, ends, rank);
      length -= length / 4 * 3;
    }
    u32 first = rank[0];
    u32 last = rank[1];
    // The margin is for the queries near the border that were not looked at.
    u32 margin = (max(first, last) - first) / 8 + PACK_KEYS;
    Window span = {first - min(first, margin), (u32)lesser((u64)last + length + margin, windows.n)};
    posts[post] = span;
  }
}

// A window of whole packs, or an empty one if the tile's queries are too far apart.
DEVICE Window window_of(WindowLayout windows, GLOBAL const Window *posts, u32 tile) {
  Window packed = windows.packed;
  u32 first = max(min(posts[tile].first, posts[tile + 1].first), packed.first);
  u32 end = min(max(posts[tile].end, posts[tile + 1].end), packed.end);
  Window window = {0, 0};
  if (first >= end || end - first > windows.widest) return window;
  window.first = first - (first - packed.first) % PACK_KEYS;
  window.end = end + (packed.end - end) % PACK_KEYS;
  return window;
}
