// Every kernel that searches a caller's own array.
#include "kernels/buckets/buckets.cuh"
#include "kernels/lib/look.cuh"
#include "kernels/resident/resident.cuh"
#include "kernels/window/window.cuh"

// Answers the bounds that search_windows has left, by the guide if there is one, and otherwise by
// bisection.
KERNEL answer_rest(IN(Key, keys), WindowLayout windows, u32 kind, u32 upper, IN(Key, queries),
                   IN(Window, posts), IN(Key, index), u32 staged, GuideLayout guide, u32 wide,
                   OUT(u32, answers), IN(u32, gates), IN(u32, gate) WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, top);
  bool guided = gates[GATE_GUIDE];
  bool some_done = gates[GATE_WINDOWS];
  Searched in = open_searched(keys, windows.n, kind, index, top, guided ? staged : 0, &guide);
  FOR_TILES_BY_WAY (tile, windows.count, guide.top.descends) {
    if (some_done && window_of(windows, posts, tile.first >> windows.tile_bits).end) continue;
    Key query[PER_THREAD];
    u32 rank[PER_THREAD];
    tile_load(tile, queries, kind, query);
    FOR_EACH (i, PER_THREAD) query[i] += upper;
    if (guided) {
      lower_bounds(in, guide, query, rank);
    } else {
      bisect_several(keys, windows.n, kind, query, rank);
    }
    FOR_EACH (i, PER_THREAD) rank[i] = query[i] < upper ? windows.n : rank[i];
    tile_store_ranks(tile, answers, wide, rank);
  }
}
