#include "kernels/lib/route.h"

#include "kernels/bisect/bisect.h"
#include "kernels/lib/kernel.launch.h"
#include "kernels/lib/look.launch.h"
#include "kernels/lib/parts.h"
#include "kernels/lib/tuning.h"
#include "kernels/window/window.h"

static u64 round_queries(const DeviceInfo *device) {
  return (u64)device->units * device->threads * PER_THREAD;
}

static u64 rounds(const Call *call, u32 count) {
  return count * round_queries(module_device(&call->module));
}

static u64 cache_bytes(const Call *call) { return module_device(&call->module)->cache_bytes; }
static u64 keys_bytes(const Call *call) {
  return (u64)call_keys(call) * key_bytes(call->module.type);
}

// A GPU whose L2 is in two halves keeps a line in both.
static bool overflows_cache(const Call *call) { return keys_bytes(call) > cache_bytes(call) / 2; }

// The keys nearly fit in L1, where bisecting is cheapest.
static bool is_near(const Call *call) {
  return keys_bytes(call) <= cache_bytes(call) / route_tuning.near_cache_part;
}

// A call so short that the few microseconds of a small build are much of it.
static bool is_brief(const Call *call) {
  return call->request.batch.count < rounds(call, route_tuning.brief_rounds);
}

// A build reads every line once, in order. Bisecting reads more lines the less the cache holds.
static bool index_pays(const Call *call, u32 count) {
  u64 lines = keys_bytes(call) / LINE_BYTES;
  u32 factor = route_tuning.build_factor;
  if (is_brief(call) && is_near(call)) return false;
  if (!overflows_cache(call)) {
    return count >=
           greater(rounds(call, route_tuning.cached_build_half_rounds) / 2, factor * lines);
  }
  bool vast = keys_bytes(call) > factor * cache_bytes(call);
  return count >= greater(rounds(call, route_tuning.build_rounds), vast ? lines / factor : lines);
}

// Splitting costs two more passes over the queries, and a few launches. It pays once a query that
// is answered directly makes more than one read from global memory.
static bool split_pays(const Call *call, u32 count) {
  u64 staged = lesser(route_tuning.staged_bytes, module_staging_bytes(&call->module));
  bool reads_guide = guide_staged_bytes(&call->guide, 1) > staged;
  bool reads_more = (call->packed || call->request.op == OP_FIND) &&
                    keys_bytes(call) > cache_bytes(call) / route_tuning.split_cache_part;
  u32 keys_per_query = route_tuning.split_keys_per_query * (call->packed ? 3 : 1);
  u32 fewest_rounds = reads_guide && reads_more ? route_tuning.slowest_split_rounds
                      : call->packed            ? route_tuning.packed_split_rounds
                      : overflows_cache(call)   ? route_tuning.split_rounds
                                                : route_tuning.sure_split_rounds;
  return (reads_guide || reads_more) && count >= call_keys(call) / keys_per_query &&
         count >= rounds(call, fewest_rounds);
}

// Whether the op is one that bisection and windows can answer.
static bool is_bound(const Call *call) {
  return BIT(call->request.op) & BOUND_OPS && !call->packed;
}

static bool may_have_windows(const Call *call) {
  return is_bound(call) && call->request.batch.count >= rounds(call, route_tuning.window_rounds);
}

// Other batches get a plan with no tiles.
static Windows windows_of(const Call *call) {
  u32 count = call->request.batch.count;
  Windows windows = windows_plan(&call->module, call->guide.table, count, &window_tuning);
  if (!may_have_windows(call)) windows.layout.tiles = 0;
  return windows;
}

// The scratch that a look at the batch needs.
static size_t look_bytes(const Call *call) {
  return GATE_BYTES + round_up(windows_of(call).posts.bytes, 128);
}

static Bisection bisection_of(const Call *call) {
  return bisect_plan(&call->module, call->guide.table, call->request.batch.count, &bisect_tuning);
}

// Splits the batch in as few equal parts as scratch allows, if those still pay.
static void choose_parts(const Call *call, u32 count, Route *route) {
  size_t fixed = look_bytes(call) + route->index_bytes;
  size_t most =
      lesser(call->request.scratch.bytes, route->index_bytes + route_tuning.most_split_bytes);
  for (u64 parts = greater(divide_up(count, route_tuning.most_in_part), 1);;
       parts += 1 + parts / 8) {
    u32 part = (u32)divide_up(count, parts);
    size_t bytes = split_pays(call, part) ? parts_scratch_bytes(call, part) : 0;
    if (!bytes) return;
    if (fixed + bytes > most) continue;
    *route = (Route){ROUTE_SPLIT, true, part, route->index_bytes, fixed + bytes};
    return;
  }
}

// A small batch is a matter of waiting, and a guide must be staged before it saves any wait.
static bool guide_is_idle(const Call *call) {
  if (is_near(call)) return is_small_batch(module_device(&call->module), call->request.batch.count);
  return !overflows_cache(call) && bisection_of(call).team_bits >= route_tuning.plain_team_bits;
}

static Route route_for_any_order(const Call *call, u32 count) {
  Route route = {.way = ROUTE_DIRECT};
  if (is_bound(call) && guide_is_idle(call)) return (Route){.way = ROUTE_PLAIN};
  if (!call->indexed) {
    route.index_bytes = round_up(call->guide.memory.bytes, 128);
    // On sorted queries a large build would be work for nothing.
    route.looks = overflows_cache(call);
    route.scratch_bytes = (route.looks ? look_bytes(call) : 0) + route.index_bytes;
    if (!index_pays(call, count) || route.scratch_bytes > call->request.scratch.bytes)
      return (Route){.way = ROUTE_PLAIN};
  }
  choose_parts(call, count, &route);
  return route;
}

Route route_choose(const Call *call) {
  u32 count = call->request.batch.count;
  Route route = route_for_any_order(call, count);
  // The caller's word is only a reason to look, so a false one costs no more than the look.
  bool promising = call->sorted && may_have_windows(call) &&
                   (route.way == ROUTE_PLAIN || keys_bytes(call) > guide_tuning.most_copied_bytes);
  size_t bytes = route.scratch_bytes + look_bytes(call);
  if (!route.looks && promising && bytes <= call->request.scratch.bytes)
    route.looks = true, route.scratch_bytes = bytes;
  return route;
}

static Status look(const Call *call, Route route, const Windows *windows, Buffer gates) {
  const Module *module = &call->module;
  u32 threads = (u32)lesser(module_device(module)->max_threads, route_tuning.look_threads);
  bool resident = route.way == ROUTE_SPLIT && parts_are_resident(call, route.part);
  bool is_short = is_bound(call) && route.part < rounds(call, route_tuning.sure_split_rounds);
  bool dense = route.part >= call_keys(call) / route_tuning.crowd_keys_per_query;
  u64 crowd = route_tuning.crowd_queries_per_line * keys_bytes(call) / LINE_BYTES;
  Choices can = {.way = route.way,
                 .indexed = call->indexed,
                 .builds_for_crowds = call->request.batch.count >= crowd,
                 .split_needs_guide = !resident,
                 .split_crowds = resident && dense,
                 .is_short = is_short};
  TRY(windows_place(windows, module, &call->request));
  return LAUNCH(
      look_at_batch, module, ((Shape){1, threads, LOOK_BYTES, 1}), .keys = windows->table.keys,
      .keys_kind = call->packed ? KIND_UNSIGNED : key_kind(module->type),
      .windows = windows->layout, .kind = key_kind(module->type),
      .queries = call->request.batch.queries, .posts = windows->posts, .can = can, .gates = gates);
}

static Buffer gate_of(Buffer gates, size_t gate) {
  return gates.bytes ? buffer_slice(gates, gate * sizeof(u32), sizeof(u32)) : gates;
}

// The windows, and then the tiles that have none.
static Status answer_by_tile(Call call, Way way, const Windows *windows, Buffer gates) {
  const Module *module = &call.module;
  const Batch *batch = &call.request.batch;
  call.request.gate = gate_of(gates, GATE_WINDOWS);
  TRY(windows_query(windows, module, &call.request));
  if (!call.indexed) {
    // Bisecting wants all the cache, and answer_rest gives much of it to shared memory.
    Bisection bisection = bisection_of(&call);
    call.request.gate = gate_of(gates, GATE_PLAIN);
    TRY(bisect_query(&bisection, module, &call.request));
  }
  GuideStart start = {0};
  if (way != ROUTE_PLAIN)
    start = guide_start(&call.guide, module, route_tuning.staged_bytes, batch->count);
  return LAUNCH(answer_rest, module, module_staging_shape(module, batch->count, start.staged),
                .keys = windows->table.keys, .windows = windows->layout,
                .kind = key_kind(module->type), .upper = call.request.op == OP_UPPER_BOUND,
                .queries = batch->queries, .posts = windows->posts, .index = start.index,
                .staged = start.staged, .guide = start.layout, .wide = call.request.wide_ranks,
                .answers = batch->answers, .gates = gates, .gate = gate_of(gates, GATE_REST));
}

Status route_answer(const Call *call) {
  Route route = route_choose(call);
  Call own = *call;
  Windows windows = windows_of(call);
  Buffer gates = {0};
  if (route.looks) {
    windows.posts = buffer_take(&own.request.scratch, look_bytes(call));
    gates = buffer_take(&windows.posts, GATE_BYTES);
    TRY(look(call, route, &windows, gates));
  }
  if (route.index_bytes) {
    own.guide.memory = buffer_take(&own.request.scratch, route.index_bytes);
    if (is_brief(call)) own.guide = guide_without_marks(own.guide);
    TRY(guide_build(&own.guide, &own.module, gate_of(gates, GATE_GUIDE)));
  }
  own.request.gate = gate_of(gates, GATE_REST);
  if (route.looks && is_bound(call)) {
    TRY(answer_by_tile(own, route.way, &windows, gates));
  } else if (route.way == ROUTE_PLAIN) {
    Bisection bisection = bisection_of(call);
    TRY(bisect_query(&bisection, &own.module, &own.request));
  } else if (call->packed) {
    TRY(packed_query(own.packed, &own.module, route_tuning.staged_bytes, &own.request));
  } else {
    TRY(guide_query(&own.guide, &own.module, route_tuning.staged_bytes, &own.request));
  }
  own.request.gate = gate_of(gates, GATE_SPLIT);
  return route.way == ROUTE_SPLIT ? parts_answer(&own, route.part) : STATUS_OK;
}
