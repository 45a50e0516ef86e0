// An ordered map in device memory, and that memory. update.h changes it and query.h queries it.
// Each call works on the queue of the device that it is given.
#pragma once

#include "kernels/map/layout.h"
#include "kernels/sort/sort.h"

extern const Program map_program;

// Where a map's memory comes from. All zero is the device's own allocator. `allocate` gives memory
// aligned to 128, and whatever it leaves in `buffer` when it fails is released. `release` is called
// once the map's own work on the memory is done.
typedef struct {
  Status (*allocate)(void *context, Device *device, size_t bytes, Buffer *buffer);
  void (*release)(void *context, Buffer buffer);
  void *context;
} MapAllocator;

// It owns its buffers. All zero is no map, which may be freed.
typedef struct {
  KeyType type;
  u32 size;
  u32 spread_bits;  // the low bits of a key in which nearly all of its keys' differences lie
  u64 reserved;     // the inserts that its free pages are sure to last for
  // The latest sort's size and scratch. Asking for that again would delay a batch's first launch.
  u32 sorted_count;
  size_t sorting_bytes;
  MapAllocator allocator;
  Pool pool;
  Buffer memory;   // the pool's
  Buffer scratch;  // of the updates, kept while it is small beside the map
} Map;

// The two arguments of LAUNCH that nearly every kernel of the map takes.
#define POOL_OF(map) .pool = (map)->pool, .memory = (map)->memory

static inline Module map_module(Device *device, const Map *map) {
  return (Module){device, &map_program, map->type};
}

// An allocator may give several parts of one buffer.
static inline bool map_shares_memory(const Map *a, const Map *b) {
  return a->memory.handle == b->memory.handle && a->memory.offset == b->memory.offset;
}

// Loads every kernel for keys of the type's width, so that threads can then share the device.
Status map_load_kernels(Device *device, KeyType type);

void map_free(Device *device, Map *map);

// The bytes of the pages in use, and of all that it has allocated.
u64 map_used_bytes(const Map *map);
u64 map_allocated_bytes(const Map *map);

// The rest is for the map's own files.

// Takes memory from the map's allocator, and gives it back. Empty buffers need no call to it.
Status map_allocate(Device *device, const Map *map, size_t bytes, Buffer *buffer);
void map_release(Device *device, const Map *map, Buffer *buffer);

// Makes the scratch at least this large, and does not keep what it held. No work may be using it.
Status map_need_scratch(Device *device, Map *map, size_t bytes);

// For work that changes pages: a driver may still lack the memory to launch one of its kernels.
static inline Status map_past_undoing(Status status) {
  return status == STATUS_MEMORY ? STATUS_DEVICE : status;
}

// Lays out a pool with no page listed, and gives its size.
Pool map_plan_pool(KeyType type, u32 capacity, size_t *bytes);

// The same pool, with its two directories changed round.
Pool map_next_directory(Pool pool);

// The most samples of the directory that a block keeps in shared memory.
u32 map_most_samples(const Device *device, const Map *map);

// The launch of a kernel that searches the whole directory, with `samples` keys of shared memory.
typedef struct {
  Shape shape;
  u32 samples;
} MapSearch;

MapSearch map_plan_search(const Device *device, const Map *map, u32 queries, u32 per_thread);
