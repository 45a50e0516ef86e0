#include "kernels/bisect/bisect.h"

#include "kernels/bisect/bisect.launch.h"
#include "kernels/blocks/steps_layout.h"

Bisection bisect_plan(const Module *module, KeyTable table, u32 count, const BisectTuning *tuning) {
  const DeviceInfo *device = module_device(module);
  // Only CUDA's threads can vote without a barrier.
  u64 spare = device->backend == BACKEND_CUDA ? device->units * tuning->teamed_per_unit : 0;
  u64 team = lesser(spare / greater(count, 1), tuning->largest_team);
  u32 team_bits = bit_length(team / 2);
  u32 threads = (u32)lesser(device->threads, tuning->fewest_threads);
  u64 most = device->is_gpu && !team_bits ? lesser(device->max_threads, count / device->units) : 0;
  while (2 * (u64)threads <= lesser(most, 2 * (u64)device->threads)) threads *= 2;
  bool drifts =
      (u64)table.n * key_bytes(module->type) > tuning->drift_cache_factor * device->cache_bytes;
  u64 rounds = count / threads / (2 * device->units);  // a unit runs two blocks at once
  u64 waves = drifts ? lesser(1 + rounds / tuning->drift_rounds, tuning->most_waves) : 1;
  return (Bisection){table, threads, team_bits, (u32)waves};
}

Status bisect_query(const Bisection *bisection, const Module *module, const Request *request) {
  const Batch *batch = &request->batch;
  Shape shape = {divide_up((u64)batch->count << bisection->team_bits, bisection->threads),
                 bisection->threads, 0, bisection->waves};
#define BISECTED                                                                                  \
  .keys = bisection->table.keys, .n = bisection->table.n, .kind = key_kind(module->type),         \
  .upper = request->op == OP_UPPER_BOUND, .wide = request->wide_ranks, .queries = batch->queries, \
  .count = batch->count, .answers = batch->answers, .gate = request->gate
  if (bisection->team_bits)
    return LAUNCH(search_in_teams, module, shape, BISECTED, .team_bits = bisection->team_bits);
  // With an even stride, the probes of all stretches might compete for a few sets of the cache.
  u32 stride = (bisection->table.n / shape.threads + 1) | 1;
  shape.shared_bytes = shape.threads * key_bytes(module->type);
  return LAUNCH(bisect_each, module, shape, BISECTED, .stride = stride,
                .steps = steps_for(bisection->table.n / stride));
#undef BISECTED
}
