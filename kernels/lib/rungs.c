// The functions of rungs.h for a device and an index: each checks its arguments, and hands
// a Call on the caller's queue to a route.
#include "kernels/lib/rungs.h"

#include <stdlib.h>

#include "kernels/device/launch.h"
#include "kernels/lib/arguments.h"
#include "kernels/lib/library.h"
#include "kernels/lib/narrow_route.h"
#include "kernels/lib/route.h"
#include "kernels/ranges/ranges.h"
#include "kernels/view/view.h"

const char *rungs_version(void) { return RUNGS_VERSION; }
const char *rungs_message(void) { return status_message(); }

// Loading may allocate and wait, so it is all done now and none of it in a query.
static Status load_kernels(Device *device) {
  TRY(ranges_load(device, KEY_U32));
  TRY(device_load(&(Module){device, &narrow_program, KEY_U32}));
  TRY(device_load(&(Module){device, &rows_program, KEY_U32}));
  TRY(device_load(&(Module){device, &rows_program, KEY_U64}));
  TRY(device_load(&(Module){device, &library_program, KEY_U32}));
  return device_load(&(Module){device, &library_program, KEY_U64});
}

static rungs_status open_device(Backend backend, void *context, void *id, rungs_device **device) {
  REQUIRE(device);
  *device = malloc(sizeof **device);
  if (!*device) return outcome(FAIL(STATUS_MEMORY, "out of host memory"));
  **device = (rungs_device){.lock = PTHREAD_MUTEX_INITIALIZER};
  Status status = device_borrow(backend, context, id, &(*device)->searching);
  if (status == STATUS_OK) status = load_kernels((*device)->searching);
  if (status != STATUS_OK) {
    rungs_close(*device);
    *device = NULL;
  }
  return outcome(status);
}

rungs_status rungs_open_cuda(rungs_device **device) {
  return open_device(BACKEND_CUDA, NULL, NULL, device);
}

rungs_status rungs_open_opencl(void *context, void *device_id, rungs_device **device) {
  REQUIRE(context);
  REQUIRE(device_id);
  return open_device(BACKEND_OPENCL, context, device_id, device);
}

void rungs_close(rungs_device *device) {
  if (!device) return;
  device_close(device->searching);
  for (size_t i = 0; i < 2; i++) device_close(device->mapping[i]), device_close(device->packing[i]);
  free(device);
}

Status library_load_once(const rungs_device *device, Device *const kept[2], KeyType type,
                         Status (*load)(Device *device, KeyType type), Device **loaded) {
  pthread_mutex_t *lock = (pthread_mutex_t *)&device->lock;
  Device **own = (Device **)&kept[key_bytes(type) == 8];
  const Device *searching = device->searching;
  Status status = STATUS_OK;
  pthread_mutex_lock(lock);
  if (!*own) {
    status = device_borrow(searching->info.backend, searching->context, searching->id, own);
    if (status == STATUS_OK && (*own)->info.ordinal != searching->info.ordinal) {
      status = FAIL(STATUS_INPUT, "CUDA device %u is current, and the library is open on device %u",
                    (*own)->info.ordinal, searching->info.ordinal);
    }
    if (status == STATUS_OK) (*own)->info = searching->info, status = load(*own, type);
    if (status != STATUS_OK) device_close(*own), *own = NULL;
  }
  *loaded = *own;
  pthread_mutex_unlock(lock);
  return status;
}

static Module module_on(const rungs_device *device, rungs_type type) {
  return (Module){device->searching, &library_program, (KeyType)type};
}

static bool can_size(const rungs_device *device, rungs_type type, size_t keys, size_t queries) {
  return device && (u32)type < KEY_TYPES && keys <= UINT32_MAX && queries <= UINT32_MAX;
}

static Guide plan_guide(const Module *module, KeyTable table, bool with_sums) {
  if (key_is_narrow(module->type))
    return (Guide){table, .memory.bytes = narrow_bytes(module->type)};
  return guide_plan(module, table, with_sums, &guide_tuning);
}

static Narrow narrow_of(const rungs_index *index, bool built) {
  return (Narrow){index->module.type, index->guide.table,
                  built ? index->guide.memory : (Buffer){0}};
}

size_t rungs_index_bytes(const rungs_device *device, rungs_type type, size_t keys, unsigned flags) {
  if (!can_size(device, type, keys, 0)) return 0;
  Module module = module_on(device, type);
  if (key_is_narrow(module.type)) return narrow_bytes(module.type) + ALIGNMENT;
  return guide_most_bytes(&module, (u32)keys, flags & RUNGS_WITH_SUMS, &guide_tuning) + ALIGNMENT;
}

// Values of another width than the keys' take no part in the search. They are fetched at its ranks.
static Request find_request(KeyType type, u32 value_bytes) {
  if (value_bytes == key_bytes(type)) return (Request){.op = OP_FIND};
  return (Request){.op = OP_LOWER_BOUND_CONTAINS, .wide_ranks = value_bytes == sizeof(u64)};
}

// A request that needs as much scratch as any of that use.
static Request request_for_use(KeyType type, unsigned flags) {
  if (flags & RUNGS_FOR_RANGES) return (Request){.op = OP_RANGE_COUNT};
  if (flags & RUNGS_FOR_FIND) return find_request(type, arguments_value_bytes(type, flags));
  return (Request){.op = flags & RUNGS_FOR_CONTAINS ? OP_CONTAINS : OP_LOWER_BOUND,
                   .wide_ranks = flags & RUNGS_RANKS_64};
}

// The most that a use asks for, whether or not the keys start on a line. A hint only adds to it.
static size_t most_scratch(Module module, u32 keys, u32 queries, unsigned flags) {
  Packed packed = {.layout = packed_layout(keys)};
  Call call = {.module = module,
               .packed = flags & RUNGS_FOR_PACKED ? &packed : NULL,
               .indexed = !(flags & RUNGS_FOR_SEARCH),
               .sorted = true,
               .request = request_for_use(module.type, flags)};
  call.request.batch.count = queries;
  call.request.scratch.bytes = SIZE_MAX;
  size_t most = 0;
  for (u32 skipped = 0; skipped < (call.packed ? 1 : 2); skipped++) {  // a packed index is aligned
    KeyTable table = {.n = keys, .keys.offset = (size_t)skipped * key_bytes(module.type)};
    call.guide = call.packed ? packed_guide(&packed, &module)
                             : guide_plan(&module, table, false, &guide_tuning);
    most = greater(most, route_choose(&call).scratch_bytes);
  }
  return most;
}

size_t rungs_scratch_bytes_for(const rungs_device *device, rungs_type type, size_t keys,
                               size_t queries, unsigned flags) {
  if (!can_size(device, type, keys, queries)) return 0;
  Module module = module_on(device, type);
  size_t most = 0;
  if (key_is_narrow(module.type)) {
    if (flags & RUNGS_FOR_SEARCH) most = narrow_scratch_bytes(module.device, module.type, queries);
  } else if (!is_small_batch(device_info(module.device), queries)) {
    // Callers ask before each search, and planning would add much to a small one.
    most = most_scratch(module, (u32)keys, (u32)queries, flags);
  }
  return most ? most + ALIGNMENT : 0;
}

size_t rungs_scratch_bytes(const rungs_device *device, rungs_type type, size_t keys,
                           size_t queries) {
  static const unsigned uses[] = {0, RUNGS_RANKS_64, RUNGS_FOR_FIND, RUNGS_FOR_RANGES,
                                  RUNGS_FOR_CONTAINS};
  size_t most = 0;
  for (size_t i = 0; i < 2 * sizeof uses / sizeof *uses; i++) {
    unsigned flags = uses[i / 2] | (i % 2 ? RUNGS_FOR_PACKED : 0);
    most = greater(most, rungs_scratch_bytes_for(device, type, keys, queries, flags));
  }
  return most;
}

size_t rungs_search_scratch_bytes(const rungs_device *device, rungs_type type, size_t keys,
                                  size_t queries) {
  return greater(
      rungs_scratch_bytes_for(device, type, keys, queries, RUNGS_FOR_SEARCH),
      rungs_scratch_bytes_for(device, type, keys, queries, RUNGS_FOR_SEARCH | RUNGS_RANKS_64));
}

// Gives an index whose module has a device its type, and the plan of its guide.
static Status plan(rungs_index *index, const rungs_table *given, bool may_have_sums) {
  KeyTable table = {0};
  TRY(arguments_table(&index->module, given, &table));
  index->value_bytes = arguments_value_bytes(index->module.type, given->flags);
  index->has_sums = may_have_sums && given->flags & RUNGS_WITH_SUMS;
  index->guide = plan_guide(&index->module, table, index->has_sums);
  return STATUS_OK;
}

Status library_place(rungs_index *index, Device *queued, rungs_array memory, KeyTable table,
                     Buffer *buffer) {
  if (memory.memory || memory.bytes) {
    const char *sizer = packed_of(index) ? "rungs_packed_bytes" : "rungs_index_bytes";
    return arguments_index(&index->module, memory, table, sizer, buffer);
  }
  TRY(device_allocate(queued, buffer->bytes, &index->allocation));
  *buffer = index->allocation;
  return STATUS_OK;
}

rungs_status library_new_index(MakeIndex *make, const rungs_device *device, void *queue,
                               const rungs_table *table, rungs_array memory, rungs_index **index) {
  REQUIRE(device);
  REQUIRE(index);
  *index = malloc(sizeof **index);
  if (!*index) return outcome(FAIL(STATUS_MEMORY, "out of host memory"));
  **index = (rungs_index){.module = module_on(device, RUNGS_U32)};
  Status status = make(device, queue, table, memory, *index);
  if (status != STATUS_OK) {
    rungs_free(*index);
    *index = NULL;
  }
  return outcome(status);
}

static Status build(const rungs_device *device, void *queue, const rungs_table *table,
                    rungs_array memory, rungs_index *index) {
  Guide *guide = &index->guide;
  Device queued;
  TRY(arguments_queue(device->searching, queue, &queued));
  TRY(plan(index, table, true));
  TRY(library_place(index, &queued, memory, guide->table, &guide->memory));
  Narrow narrow = narrow_of(index, true);
  if (key_is_narrow(narrow.type)) return narrow_build(&narrow, &queued);
  return guide_build(guide, &(Module){&queued, &library_program, index->module.type}, (Buffer){0});
}

rungs_status rungs_build(const rungs_device *device, void *queue, const rungs_table *table,
                         rungs_array memory, rungs_index **index) {
  return library_new_index(build, device, queue, table, memory, index);
}

static Buffer memory_of(const rungs_index *index) {
  return packed_of(index) ? index->packed.memory : index->guide.memory;
}

size_t rungs_index_size(const rungs_index *index) {
  return !index ? 0 : packed_of(index) ? index->packed.layout.n : index->guide.table.n;
}

size_t rungs_index_memory(const rungs_index *index) { return index ? memory_of(index).bytes : 0; }

void rungs_free(rungs_index *index) {
  if (index) device_free(index->module.device, &index->allocation);
  free(index);
}

rungs_status rungs_index_view(const rungs_index *index, rungs_view *view) {
  REQUIRE(index);
  REQUIRE(view);
  if (key_is_narrow(index->module.type))
    return outcome(FAIL(STATUS_INPUT, "a view needs keys of 32 or 64 bits"));
  if (packed_of(index)) return outcome(FAIL(STATUS_INPUT, "a packed index has no view"));
  *view = view_of(&index->guide, &index->module);
  return RUNGS_OK;
}

static rungs_array array_of(Buffer buffer) {
  return (rungs_array){buffer.handle, buffer.offset, buffer.bytes};
}

rungs_status rungs_index_arrays(const rungs_index *index, rungs_array *keys, rungs_array *memory) {
  REQUIRE(index);
  REQUIRE(keys);
  REQUIRE(memory);
  if (packed_of(index)) return outcome(FAIL(STATUS_INPUT, "a packed index has no array of keys"));
  *keys = array_of(index->guide.table.keys);
  *memory = array_of(index->guide.memory);
  return RUNGS_OK;
}

static Status answer(const rungs_index *index, bool indexed, Request request,
                     const rungs_batch *given, Operands operands) {
  Device queued;
  Call call = {.module = index->module,
               .guide = index->guide,
               .packed = packed_of(index),
               .indexed = indexed,
               .request = request};
  TRY(arguments_batch(&call.module, given, operands, call.packed ? (KeyTable){0} : call.guide.table,
                      indexed ? memory_of(index) : (Buffer){0}, &call.request));
  if (indexed && given->flags & RUNGS_UPPER) {
    return FAIL(STATUS_INPUT, "RUNGS_UPPER is for rungs_search; an index has rungs_upper_bound");
  }
  TRY(arguments_queue(index->module.device, given->queue, &queued));
  if (key_is_narrow(call.module.type))
    return narrow_answer(narrow_of(index, indexed), &queued, &call.request);
  call.module.device = &queued;
  call.sorted = given->flags & RUNGS_SORTED;
  return route_answer(&call);
}

static rungs_status query(const rungs_index *index, Op op, const rungs_batch *batch,
                          Operands operands) {
  REQUIRE(index);
  if (op == OP_RANGE_SUM && !index->has_sums) {
    return outcome(FAIL(STATUS_INPUT, "rungs_range_sum needs an index built RUNGS_WITH_SUMS"));
  }
  return outcome(answer(index, true, (Request){.op = op}, batch, operands));
}

rungs_status rungs_lower_bound(const rungs_index *index, const rungs_batch *batch,
                               rungs_array ranks) {
  return query(index, OP_LOWER_BOUND, batch, (Operands){.answers = ranks});
}

rungs_status rungs_upper_bound(const rungs_index *index, const rungs_batch *batch,
                               rungs_array ranks) {
  return query(index, OP_UPPER_BOUND, batch, (Operands){.answers = ranks});
}

rungs_status rungs_find(const rungs_index *index, const rungs_batch *batch, rungs_array values,
                        rungs_array found) {
  REQUIRE(index);
  Buffer stored = packed_of(index) ? packed_sums(&index->packed, &index->module).table.values
                                   : index->guide.table.values;
  if (rungs_index_size(index) && !stored.bytes)
    return outcome(FAIL(STATUS_INPUT, "rungs_find needs an index whose table has values"));
  Request request = find_request(index->module.type, index->value_bytes);
  if (request.op != OP_FIND) request.fetched = stored;
  return outcome(answer(index, true, request, batch,
                        (Operands){.answers = values, .found = found, .are_values = true}));
}

rungs_status rungs_contains(const rungs_index *index, const rungs_batch *batch, rungs_array found) {
  return query(index, OP_CONTAINS, batch, (Operands){.found = found});
}

rungs_status rungs_lower_bound_contains(const rungs_index *index, const rungs_batch *batch,
                                        rungs_array ranks, rungs_array found) {
  return query(index, OP_LOWER_BOUND_CONTAINS, batch, (Operands){.answers = ranks, .found = found});
}

rungs_status rungs_range_count(const rungs_index *index, const rungs_batch *batch, rungs_array ends,
                               rungs_array counts) {
  return query(index, OP_RANGE_COUNT, batch, (Operands){.ends = ends, .answers = counts});
}

rungs_status rungs_range_sum(const rungs_index *index, const rungs_batch *batch, rungs_array ends,
                             rungs_array sums) {
  return query(index, OP_RANGE_SUM, batch, (Operands){.ends = ends, .answers = sums});
}

rungs_status rungs_search(const rungs_device *device, const rungs_table *table,
                          const rungs_batch *batch, rungs_array ranks) {
  REQUIRE(device);
  REQUIRE(batch);
  rungs_index unbuilt = {.module = module_on(device, RUNGS_U32)};
  Op op = batch->flags & RUNGS_UPPER ? OP_UPPER_BOUND : OP_LOWER_BOUND;
  Status status = plan(&unbuilt, table, false);
  if (status == STATUS_OK)
    status = answer(&unbuilt, false, (Request){.op = op}, batch, (Operands){.answers = ranks});
  return outcome(status);
}
