#include "kernels/map/items.h"

#include "kernels/map/items.launch.h"
#include "kernels/map/write.launch.h"

// The sort is over before the items are used, so it works in the same memory.
static Status sort_by(Device *device, Map *map, Pairs batch, u32 count, SortBits bits,
                      size_t work_bytes, MapItems *items) {
  u32 width = key_bytes(map->type);
  u32 kind = key_kind(map->type);
  size_t key_array = round_up((u64)count * width, 128);
  size_t value_array = batch.values.bytes ? key_array : 0;
  size_t ordered_array = kind == KIND_UNSIGNED ? 0 : key_array;
  if (count != map->sorted_count)
    TRY(sort_scratch_bytes(device, width, count, &map->sorting_bytes));
  map->sorted_count = count;
  TRY(map_need_scratch(
      device, map,
      key_array + value_array + greater(ordered_array + map->sorting_bytes, work_bytes)));
  Buffer rest = map->scratch;
  *items = (MapItems){.count = count, .kind = KIND_UNSIGNED};
  items->pairs.keys = buffer_take(&rest, key_array);
  items->pairs.values = buffer_take(&rest, value_array);
  items->work = rest;
  if (ordered_array) {
    Module module = map_module(device, map);
    Buffer ordered = buffer_take(&rest, ordered_array);
    TRY(LAUNCH(order_keys, &module, device_shape(device, count, 1), .keys = batch.keys,
               .to = ordered, .count = count, .kind = kind));
    batch.keys = ordered;
  }
  return sort_enqueue_by(&(Sort){device, width, count, batch, items->pairs, rest}, bits);
}

Status items_sort(Device *device, Map *map, Pairs batch, u32 count, size_t work_bytes,
                  MapItems *items) {
  return sort_by(device, map, batch, count, (SortBits){0, 8 * key_bytes(map->type)}, work_bytes,
                 items);
}

Status items_group(Device *device, Map *map, Buffer keys, u32 count, SortBits bits,
                   MapItems *items) {
  return sort_by(device, map, (Pairs){.keys = keys}, count, bits, 0, items);
}

Status items_sort_if_needed(Device *device, Map *map, Pairs batch, u32 count, size_t work_bytes,
                            MapItems *items) {
  Module module = map_module(device, map);
  u32 kind = key_kind(map->type);
  u32 falls = false;
  TRY(map_need_scratch(device, map, greater(work_bytes, sizeof falls)));
  if (count > 1) {
    Buffer word = buffer_slice(map->scratch, 0, sizeof falls);
    TRY(device_fill(device, word, 0));
    TRY(LAUNCH(notice_fall, &module, device_shape(device, count, 1), .keys = batch.keys,
               .count = count, .kind = kind, .falls = word));
    TRY(device_download(device, &falls, word));
  }
  *items = (MapItems){batch, count, kind, map->scratch};
  return falls ? items_sort(device, map, batch, count, work_bytes, items) : STATUS_OK;
}

Status items_write(Device *device, const Map *map, const MapItems *items, Buffer pieces,
                   u32 planned, PiecesFate fate, const Map *to) {
  Module module = map_module(device, map);
  Shape shape = {planned, PAGE_GROUPS, draft_bytes(key_bytes(map->type)), 1};
  return LAUNCH(write_pieces, &module, shape, POOL_OF(map), ITEMS_OF(items),
                .values = items->pairs.values, .pieces = pieces, .planned = planned,
                .stay = fate != PIECES_LEAVE, .hopeful = fate == PIECES_STAY_HOPEFULLY,
                .to_pool = to->pool,
                .other_memory = map_shares_memory(map, to) ? (Buffer){0} : to->memory);
}
