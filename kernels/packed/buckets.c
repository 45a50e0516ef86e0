#include "kernels/packed/buckets.h"

#include "kernels/packed/buckets.launch.h"

// Buckets hold their remainders, unless that would make them too many.
PackedSplit packed_split_plan(const Packed *packed, const Module *module, Op op, u32 count,
                              const ResidentTuning *tuning) {
  u32 width = key_bytes(module->type);
  u32 pages = packed->layout.pages;
  u32 fixed = PAGE_STRIPS * (width + MARKS_BYTES) + (u32)sizeof(u32);
  // Some buckets are wider than the mean, and a few of those may read theirs from memory.
  u32 remainders = (u32)divide_up((u64)packed->widths * WIDTH_BYTES * 33 / 32, pages);
  Contents whole = {pages, PAGE_KEYS, PAGE_STRIPS, fixed + remainders, 0, op == OP_FIND};
  Contents marks = {pages, PAGE_KEYS, PAGE_STRIPS, fixed, remainders + 1, op == OP_FIND};
  Resident inside = resident_plan(module, whole, count, tuning);
  Resident outside = resident_plan(module, marks, count, tuning);
  PackedSplit buckets = {.resident = inside.split.buckets ? inside : outside,
                         .most_buckets = (u32)greater(inside.most_buckets, outside.split.buckets)};
  ResidentLayout *layout = &buckets.resident.layout;
  // Staged remainders get all the shared memory that is left.
  if (inside.split.buckets)
    layout->packs += (u32)(module_shared_bytes(module) - resident_shape(&inside).shared_bytes) / 16;
  u64 taken = resident_fixed_bytes(width) + (u64)layout->keys / PAGE_KEYS * fixed;
  buckets.most_widths = (u32)((greater((u64)layout->packs * 16, taken) - taken) / WIDTH_BYTES);
  return buckets;
}

Status packed_split_query(const PackedSplit *buckets, const Packed *packed, const Module *module,
                          const Request *request) {
  const Resident *resident = &buckets->resident;
  Split split = resident->split;
  u32 stride = resident->layout.keys / STRIP_KEYS;
  Buffer borders = buffer_after(packed->memory, (size_t)(stride - 1) * key_bytes(module->type));
  TRY(split_by_borders(split, module, request, borders, (Borders){.stride = stride}));
  PackedBuckets layout = {packed->layout, resident->layout, buckets->most_widths};
#define BUCKETS                                                                   \
  SPLIT_OF(split, request), .answers = request->batch.answers, .buckets = layout, \
      .memory = packed->memory
  Shape shape = resident_shape(resident);
  if (request->op == OP_FIND) {
    TRY(LAUNCH(packed_find, module, shape, BUCKETS,
               .values = packed_sums(packed, module).table.values,
               .stagger_clocks = resident->stagger_clocks));
  } else if (BIT(request->op) & CONTAINS_OPS) {
    TRY(LAUNCH(packed_contains, module, shape, BUCKETS));
  } else {
    TRY(LAUNCH(packed_bound, module, shape, BUCKETS, .upper = request->op == OP_UPPER_BOUND));
  }
#undef BUCKETS
  return split_restore(split, module, request);
}
