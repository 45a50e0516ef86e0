// Launches the kernel of ops.cuh, contains.cuh or singly.cuh that a request needs. Define the
// kernels' Layout before this.
#pragma once

#include "kernels/batch/request.h"
#include "kernels/search/contains.launch.h"
#include "kernels/search/ops.launch.h"
#include "kernels/search/singly.launch.h"

typedef struct {
  KeyTable table;
  Buffer index;
  u32 staged;   // the keys at the start of the index that each block copies to shared memory
  Buffer sums;  // the memory of kernels/sums, for range_sum
  Layout layout;
  bool one_copy;  // of the staged keys for each unit, even if two would fit
  bool singly;    // by singly.cuh, whatever the op
} Search;

// Only enqueues.
static inline Status search_query(const Search *search, const Module *module,
                                  const Request *request) {
  const Batch *batch = &request->batch;
  Shape shape = module_copies_shape(module, batch->count, search->staged, search->one_copy);
#define SEARCHED                                                                    \
  .keys = search->table.keys, .n = search->table.n, .kind = key_kind(module->type), \
  .index = search->index, .staged = search->staged, .layout = search->layout,       \
  .gate = request->gate, .queries = batch->queries, .count = batch->count,          \
  .answers = batch->answers
  if (search->singly) {
    shape.threads = (u32)divide_up(module_device(module)->threads, 2);
    shape.blocks = divide_up(batch->count, shape.threads);
    bool reads_values = request->op == OP_FIND || request->op == OP_RANGE_SUM;
    bool wide = request_answer_bytes(request, key_bytes(module->type)) == sizeof(u64);
    return LAUNCH(search_singly, module, shape, SEARCHED, .ends = batch->ends, .op = request->op,
                  .wide = wide, .values = reads_values ? search->table.values : request->fetched,
                  .sums = search->sums, .found = batch->extras);
  }
  if (BIT(request->op) & BOUND_OPS) {
    return LAUNCH(search_bound, module, shape, SEARCHED, .upper = request->op == OP_UPPER_BOUND,
                  .wide = request->wide_ranks);
  }
  if (request->op == OP_FIND) {
    return LAUNCH(search_find, module, shape, SEARCHED, .values = search->table.values,
                  .found = batch->extras);
  }
  if (BIT(request->op) & CONTAINS_OPS) {
    return LAUNCH(search_contains, module, shape, SEARCHED, .wide = request->wide_ranks,
                  .fetched = request->fetched, .found = batch->extras);
  }
  return LAUNCH(search_range, module, shape, SEARCHED, .ends = batch->ends, .op = request->op,
                .wide = request->wide_ranks, .values = search->table.values, .sums = search->sums);
#undef SEARCHED
}
