#include "kernels/map/rebuild.h"

#include "kernels/map/rebuild.launch.h"
#include "kernels/map/relist.h"
#include "kernels/map/tuning.h"

static u32 pages_for(const Map *map, u32 count, u32 fill) {
  return (u32)greater(divide_up((u64)map->size + count, fill), 1);
}

static size_t firsts_bytes(const Map *map) {
  return round_up(greater((u64)map->pool.listed + 1, MAX_TURNS) * sizeof(u32), 128);
}

size_t rebuild_work_bytes(const Map *map, u32 count) {
  return firsts_bytes(map) + pages_for(map, count, map_tuning.filled.fill) * sizeof(Piece);
}

static Status enqueue_cuts(Device *device, const Map *map, const MapItems *items, u32 fill) {
  Module module = map_module(device, map);
  u32 pages = pages_for(map, items->count, fill);
  TRY(LAUNCH(find_runs, &module, device_shape(device, map->size ? map->pool.listed + 1 : 0, 1),
             POOL_OF(map), ITEMS_OF(items), .firsts = items->work));
  return LAUNCH(cut_merge, &module, device_shape(device, pages + 1, 1), POOL_OF(map),
                ITEMS_OF(items), .firsts = buffer_slice(items->work, 0, firsts_bytes(map)),
                .fill = fill, .new_pages = pages,
                .pieces = buffer_after(items->work, firsts_bytes(map)));
}

// Writes the pieces in turns, of which the last ends at `to`'s count of pages.
static Status fill_pool(Device *device, const Map *map, const MapItems *items, const u32 ends[],
                        Map *to) {
  Module module = map_module(device, map);
  bool same = map_shares_memory(map, to);
  TRY(LAUNCH(list_pages, &module, device_shape(device, to->pool.capacity, 1), POOL_OF(to),
             .old = same ? map->pool.listed : 0));
  for (u32 first = 0; first < to->pool.listed; first = *ends++) {
    Buffer pieces = buffer_after(items->work, firsts_bytes(map) + first * sizeof(Piece));
    TRY(items_write(device, map, items, pieces, *ends - first, PIECES_LEAVE, to));
  }
  TRY(relist_marks(device, to));
  return relist_ranks(device, to);
}

// The device sorts and cuts while the host allocates.
static Status into_new_pool(Device *device, Map *map, const MapItems *items, Packing packing) {
  u32 pages = pages_for(map, items->count, packing.fill);
  u64 free_pages = greater((u64)pages * packing.free_percent / 100, map_tuning.fewest_free_pages);
  size_t bytes = 0;
  Map rebuilt = *map;
  rebuilt.pool =
      map_plan_pool(map->type, (u32)greater(pages + free_pages, packing.capacity), &bytes);
  rebuilt.pool.listed = pages;
  rebuilt.reserved = 0;
  TRY(map_allocate(device, map, bytes, &rebuilt.memory));
  Status status = fill_pool(device, map, items, (u32[MAX_TURNS]){pages}, &rebuilt);
  if (status != STATUS_OK) (void)device_finish(device);
  map_release(device, map, status == STATUS_OK ? &map->memory : &rebuilt.memory);
  if (status == STATUS_OK) *map = rebuilt;
  return status;
}

Status rebuild(Device *device, Map *map, const MapItems *items, Packing packing) {
  TRY(enqueue_cuts(device, map, items, packing.fill));
  return into_new_pool(device, map, items, packing);
}

Status rebuild_within(Device *device, Map *map, const MapItems *items, Packing packing) {
  Module module = map_module(device, map);
  u32 pages = pages_for(map, items->count, packing.fill);
  u32 ends[MAX_TURNS] = {0};
  TRY(enqueue_cuts(device, map, items, packing.fill));
  if (pages <= map->pool.capacity) {
    Buffer turns = buffer_slice(items->work, 0, sizeof ends);
    TRY(LAUNCH(plan_turns, &module, device_shape(device, 1, 1), .pool = map->pool,
               .pieces = buffer_after(items->work, firsts_bytes(map)), .new_pages = pages,
               .ends = turns));
    TRY(device_download(device, ends, turns));
  }
  if (ends[MAX_TURNS - 1] < pages) return into_new_pool(device, map, items, packing);
  Map old = *map;
  map->pool = map_next_directory(map->pool);
  map->pool.listed = pages;
  return map_past_undoing(fill_pool(device, &old, items, ends, map));
}
