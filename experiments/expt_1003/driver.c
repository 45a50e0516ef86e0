// 1003: the library's map, whose code is in kernels/map.
#include "experiments/common/jobs.h"
#include "harness/driver/experiment.h"
#include "kernels/map/query.h"
#include "kernels/map/update.h"

enum { SPLIT_AUTO, SPLIT_NEVER, SPLIT_ALWAYS };
#define SPLIT_OPS (BOUND_OPS | BIT(OP_FIND) | KEY_OPS)

// A worker has one job at a time.
static Map map;

// With `memory=arena` the job's index is memory at hand, as a framework's pool is. It is dealt out
// from its start, and again once all of it is back. The device supplies what does not fit.
static struct {
  Buffer whole;
  Buffer rest;
  u32 lent;
} arena;

static Status arena_allocate(void *device, Device *queued, size_t bytes, Buffer *buffer) {
  (void)queued;
  if (!arena.lent) arena.rest = arena.whole;
  if (round_up(bytes, 128) > arena.rest.bytes) return device_allocate(device, bytes, buffer);
  *buffer = buffer_slice(buffer_take(&arena.rest, round_up(bytes, 128)), 0, bytes);
  arena.lent++;
  return STATUS_OK;
}

static void arena_release(void *device, Buffer buffer) {
  if (buffer.handle == arena.whole.handle) {
    arena.lent--;
  } else {
    device_free(device, &buffer);
  }
}

static Status plan(Job *job) {
  if (job_count(job, "memory")) job->index.bytes = 4 * job_keys_bytes(job);
  if (!(BIT(job->op) & SPLIT_OPS) || job_count(job, "split") == SPLIT_NEVER) return STATUS_OK;
  job->scratch.bytes = map_split_bytes(job->module.device, job->module.type, job->batch);
  return STATUS_OK;
}

static void release(const Job *job) { map_free(job->module.device, &map); }

static Pairs pairs_of(const Job *job, u64 first, u64 count) {
  size_t width = job_key_bytes(job);
  return (Pairs){buffer_slice(job->keys, first * width, count * width),
                 buffer_slice(job->values, first * width, count * width)};
}

static Status build(const Job *job) {
  release(job);
  arena.whole = job->index;
  MapAllocator allocator = {0};
  if (job->index.bytes)
    allocator = (MapAllocator){arena_allocate, arena_release, job->module.device};
  TRY(map_load_with(job->module.device, allocator, job->module.type, pairs_of(job, 0, job->loaded),
                    job->loaded, &map));
  for (u64 first = job->loaded; first < job->n; first += job_count(job, "step")) {
    u32 count = (u32)lesser(job->n - first, job_count(job, "step"));
    TRY(map_insert(job->module.device, &map, pairs_of(job, first, count), count));
  }
  return STATUS_OK;
}

static Status run(const Job *job, const Batch *batch) {
  Device *device = job->module.device;
  Request request = job_request(job, batch);
  switch (job->op) {
    case OP_INSERT:
      return map_insert(device, &map, (Pairs){batch->queries, batch->ends}, batch->count);
    case OP_ERASE:
      return map_erase(device, &map, batch->queries, batch->count);
    case OP_SLIDE:
      TRY(map_insert(device, &map, (Pairs){batch->queries, batch->queries}, batch->count));
      return map_erase(device, &map, batch->ends, batch->count);
    case OP_INSERT_COUNT:
      TRY(map_insert(device, &map, (Pairs){batch->queries, batch->ends}, batch->count));
      request.op = OP_RANGE_COUNT;
      return map_query(device, &map, &request);
    default:
      if (request.scratch.bytes && job_count(job, "split") == SPLIT_AUTO &&
          !map_wants_split(device, &map, batch->count))
        request.scratch.bytes = 0;
      return map_query(device, &map, &request);
  }
}

static MapSize size(void) {
  return (MapSize){map.size, map_used_bytes(&map), map_allocated_bytes(&map)};
}

static Status export_pairs(const Job *job, Buffer keys, Buffer values) {
  return map_export(job->module.device, &map, (Pairs){keys, values});
}

EXPERIMENT = {
    .title = "gapped pages",
    .baseline = "0704",
    .workload = &update_workload,
    .ops = UPDATE_OPS | LOOP_OPS | SEARCH_OPS | KEY_OPS,
    .types = ALL_TYPES,
    .backends = ALL_BACKENDS,
    .params = {{.name = "split",
                .help = "whether a batch is first split by key",
                .choices = (const char *const[]){"auto", "never", "always", NULL},
                .ops = SPLIT_OPS,
                .check = "always"},
               {.name = "memory",
                .help = "whether the map allocates from the device, or first from an arena of "
                        "twice its pairs' bytes",
                .choices = (const char *const[]){"device", "arena", NULL},
                .of_caller = true,
                .check = "arena"},
               RANKS_PARAM},
    .plan = plan,
    .build = build,
    .run = run,
    .map = {size, export_pairs, release},
};
