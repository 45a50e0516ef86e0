// Chooses the kernel that suits the rows' shape, and launches it.
#include "kernels/rows/rows.h"

#include "kernels/narrow/narrow.h"
#include "kernels/rows/sampled.launch.h"
#include "kernels/rows/sparse.launch.h"
#include "kernels/rows/staged.launch.h"
#include "kernels/rows/tuning.h"

typedef struct {
  Module module;
  const DeviceInfo *device;
  const RowArrays *arrays;
  RowsLayout rows;
  Buffer answers;
} Search;

// The arguments that every kernel takes, and those that two of them do.
#define ARRAYS(s)                                                                                  \
  .keys = (s)->arrays->keys.elements, .queries = (s)->arrays->queries.elements, .rows = (s)->rows, \
  .answers = (s)->answers
#define OFFSETS(s) \
  .key_offsets = (s)->arrays->keys.offsets, .query_offsets = (s)->arrays->queries.offsets

// The most keys that a block can stage.
static u64 room_for_keys(const Search *s) {
  return lesser(module_staging_bytes(&s->module) / key_bytes(s->module.type), MAX_STEPPED_KEYS / 2);
}

// A block that takes more shared memory leaves room for fewer others, so it brings more threads.
// The caller sets the count of blocks.
static Shape shape_for(const Search *s, u32 threads, u64 staged_keys) {
  u64 bytes = round_up(staged_keys * key_bytes(s->module.type), 16);
  while (bytes > (u64)threads * rows_tuning.bytes_per_thread) threads *= 2;
  threads = (u32)lesser(threads, s->device->is_gpu ? s->device->max_threads : s->device->threads);
  return (Shape){0, threads, (u32)bytes, s->device->is_gpu ? ALL_WAVES : 1};
}

// The queries of a tile: as many as wanted, unless that would leave units idle.
static u64 tile_of(const Search *s, u32 threads, u64 wanted) {
  u64 share = s->rows.queries.total / ((u64)s->device->units * rows_tuning.tiles_per_unit);
  return round_up(greater(lesser(wanted, share), 1), (u64)threads * PER_THREAD);
}

static Status search_sparse(const Search *s) {
  u32 queries = s->rows.queries.total;
  // Only CUDA's threads can vote without a barrier.
  bool votes = s->device->backend == BACKEND_CUDA && !s->rows.keys.offset_bytes;
  u64 spare = votes ? (u64)s->device->units * rows_tuning.teamed_per_unit : 0;
  u32 team_bits = bit_length(lesser(spare / greater(queries, 1), rows_tuning.largest_team) / 2);
  Shape shape = shape_for(s, rows_tuning.sparse_threads, 0);
  shape.blocks = divide_up((u64)queries << team_bits, shape.threads);
  return LAUNCH(search_sparse_rows, &s->module, shape, ARRAYS(s), OFFSETS(s),
                .team_bits = team_bits);
}

static Bands bands_for(const Search *s, u32 threads) {
  u32 n = s->rows.keys.length;
  u32 queries = s->rows.queries.length;
  u64 usual = (u64)threads * PER_THREAD * rows_tuning.staged_rounds;
  u64 tile = tile_of(s, threads, greater(usual, (u64)n * rows_tuning.queries_per_staged_key));
  u64 room = lesser((u64)threads * rows_tuning.bytes_per_thread / key_bytes(s->module.type),
                    room_for_keys(s));
  Bands bands = {.rows = (u32)greater(lesser(lesser(tile, usual) / queries, room / n), 1),
                 .steps = steps_for(n)};
  // The parts of a band are about equal, and each starts a warp's queries.
  u64 band = (u64)bands.rows * queries;
  bands.tile = (u32)round_up(divide_up(band, divide_up(band, tile)), (u64)32 * PER_THREAD);
  bands.parts = (u32)divide_up(band, bands.tile);
  bands.tiles = (u32)divide_up(s->rows.count, bands.rows) * bands.parts;
  bands.reciprocal = bands.rows > 1 ? (u32)divide_up(1U << 31, queries) : 0;
  return bands;
}

static Status search_staged(const Search *s) {
  u32 threads = shape_for(s, rows_tuning.threads, s->rows.keys.length).threads;
  Bands bands = bands_for(s, threads);
  Shape shape = shape_for(s, threads, (u64)bands.rows * s->rows.keys.length);
  shape.blocks = bands.tiles;
  return LAUNCH(search_staged_rows, &s->module, shape, ARRAYS(s), .bands = bands);
}

static Status search_sampled(const Search *s) {
  u32 threads = shape_for(s, rows_tuning.threads, 0).threads;
  u32 tile = (u32)tile_of(s, threads, (u64)threads * PER_THREAD * rows_tuning.sampled_rounds);
  u32 samples = (u32)lesser(tile, room_for_keys(s));
  Shape shape = shape_for(s, 1, padded_place(samples));
  shape.threads = threads;
  shape.blocks = divide_up(s->rows.queries.total, tile);
  return LAUNCH(search_sampled_rows, &s->module, shape, ARRAYS(s), OFFSETS(s), .tile = tile,
                .most_samples = samples, .most_guesses = rows_tuning.guesses);
}

Status rows_query(Device *device, const RowArrays *arrays, const Request *request) {
  Cuts keys = arrays->keys.cuts;
  Cuts queries = arrays->queries.cuts;
  Search s = {module_for_any(device, &rows_program, arrays->type),
              device_info(device),
              arrays,
              {arrays->count, keys, queries, arrays->type, .upper = request->op == OP_UPPER_BOUND,
               .wide = request->wide_ranks},
              request->batch.answers};
  bool small = queries.total <= (u64)s.device->units * rows_tuning.teamed_per_unit;
  bool dense = keys.total <= (u64)queries.total * rows_tuning.most_keys_per_query;
  bool equal = !keys.offset_bytes && !queries.offset_bytes;
  if (small || keys.total == 0) return search_sparse(&s);
  if (!dense && queries.length < rows_tuning.fewest_sampled_queries) return search_sparse(&s);
  return dense && equal && keys.length <= room_for_keys(&s) ? search_staged(&s)
                                                            : search_sampled(&s);
}
