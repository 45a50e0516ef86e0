#include "kernels/packed/packed.h"

#include "kernels/blocks/scan_layout.h"
#include "kernels/packed/build.launch.h"
#include "kernels/packed/search_layout.h"
#include "kernels/search/search.h"

enum { PACKING_THREADS = 256, MOST_CHUNK = 16384 };

static Module unsigned_module(const Module *module) {
  return (Module){module->device, module->program,
                  key_bytes(module->type) == 4 ? KEY_U32 : KEY_U64};
}

// The arrays that follow those of layout.h. Before there is memory, only their places are right.
typedef struct {
  Guide guide;
  Sums sums;
  size_t end;
} Rest;

static Buffer next_array(const Packed *packed, size_t *end, size_t bytes) {
  Buffer array = buffer_slice(packed->memory, *end, bytes);
  *end += round_up(bytes, 128);
  return bytes ? array : (Buffer){0};
}

static Rest rest_of(const Packed *packed, const Module *module) {
  u32 width = key_bytes(module->type);
  u32 n = packed->layout.n;
  size_t end = round_up(part_offset(packed->layout, PART_REMAINDERS, width) +
                            (u64)packed->widths * WIDTH_BYTES + width,
                        128);
  Module of_samples = unsigned_module(module);
  KeyTable samples = {.n = n / STRIP_KEYS, .keys = packed->memory};
  Guide guide = guide_plan(&of_samples, samples, false, &guide_tuning);
  guide.memory = next_array(packed, &end, guide.memory.bytes);
  KeyTable values = {.n = n, .values = next_array(packed, &end, packed->values_bytes)};
  Sums sums = sums_plan(values);
  sums.memory = next_array(packed, &end, packed->has_sums ? sums.memory.bytes : 0);
  return (Rest){guide, sums, end};
}

Guide packed_guide(const Packed *packed, const Module *module) {
  return rest_of(packed, module).guide;
}
Sums packed_sums(const Packed *packed, const Module *module) {
  return rest_of(packed, module).sums;
}

static Buffer last_word(Buffer buffer) { return buffer_after(buffer, buffer.bytes - sizeof(u32)); }

Status packed_plan(const Module *module, KeyTable table, bool with_sums, Buffer *starts,
                   Packed *packed) {
  Device *device = module->device;
  *packed =
      (Packed){packed_layout(table.n), .values_bytes = table.values.bytes, .has_sums = with_sums};
  u32 pages = packed->layout.pages;
  TRY(device_allocate(device, (pages + 1) * sizeof(u32), starts));
  TRY(device_fill(device, *starts, 0));
  TRY(LAUNCH(measure_pages, module, device_shape(device, (u64)pages * PAGE_STRIPS, 1),
             .keys = table.keys, .packed = packed->layout, .kind = key_kind(module->type),
             .widths = *starts));
  u32 chunk = (u32)lesser(MOST_CHUNK, module_staging_bytes(module) / 128 * 32);
  Shape one = {1, module_device(module)->threads, (chunk + 4 + SCAN_WORDS) * sizeof(u32), 1};
  TRY(LAUNCH(start_pages, module, one, .starts = *starts, .count = pages + 1, .chunk = chunk));
  TRY(device_download(device, &packed->widths, last_word(*starts)));
  packed->memory.bytes = rest_of(packed, module).end;
  return STATUS_OK;
}

Status packed_build(const Packed *packed, const Module *module, KeyTable table, Buffer starts,
                    u32 *descent) {
  Device *device = module->device;
  u32 width = key_bytes(module->type);
  Rest rest = rest_of(packed, module);
  TRY(device_copy(device,
                  buffer_after(packed->memory, part_offset(packed->layout, PART_STARTS, width)),
                  starts));
  TRY(device_fill(device, last_word(starts), 0xff));
  u32 threads = (u32)lesser(PACKING_THREADS, module_device(module)->max_threads);
  // A distance is shifted by at most all its bits but seven.
  Shape shape = {divide_up(packed->layout.pages, threads / PAGE_STRIPS), threads,
                 threads / PAGE_STRIPS * WIDTH_BYTES * (8 * width - 7), 1};
  TRY(LAUNCH(pack_strips, module, shape, .keys = table.keys, .packed = packed->layout,
             .kind = key_kind(module->type), .memory = packed->memory,
             .descent = last_word(starts)));
  Module of_samples = unsigned_module(module);
  TRY(guide_build(&rest.guide, &of_samples, (Buffer){0}));
  TRY(device_copy(device, rest.sums.table.values, table.values));
  if (packed->has_sums) TRY(sums_build(&rest.sums, module));
  return device_download(device, descent, last_word(starts));
}

Status packed_unpack(const Packed *packed, const Module *module, Buffer ranks, bool wide_ranks,
                     Buffer keys) {
  u32 count = (u32)(keys.bytes / key_bytes(module->type));
  return LAUNCH(unpack_keys, module, device_shape(module->device, count, 1),
                .memory = packed->memory, .packed = packed->layout, .kind = key_kind(module->type),
                .ranks = ranks, .wide = wide_ranks, .count = count, .keys = keys);
}

Status packed_query(const Packed *packed, const Module *module, u64 most_staged,
                    const Request *request) {
  Rest rest = rest_of(packed, module);
  GuideStart start = guide_start(&rest.guide, module, most_staged, request->batch.count);
  Search search = {{packed->layout.n, packed->memory, rest.sums.table.values},
                   start.index,
                   start.staged,
                   rest.sums.memory,
                   packed->layout,
                   start.one_copy,
                   start.singly};
  search.layout.guide = start.layout;
  return search_query(&search, module, request);
}
