#include "kernels/resident/resident.h"

#include "kernels/resident/resident.launch.h"

enum { PLAIN_PIECE = 4 };  // keys, so that every bucket starts at the same place within a pack

static u32 bits_below(u64 count) { return bit_length(greater(count, 1)) - 1; }

// How a block's shared memory is divided.
typedef struct {
  u32 runs;       // the most in a share
  u32 cell_bits;  // the most
  u32 pieces;     // the most in a bucket
} Room;

static Room room_for(const Module *module, Contents contents, Split tiles,
                     const ResidentTuning *tuning) {
  // Reads from outside need room in L1, which is what shared memory leaves.
  u64 shared = module_shared_bytes(module) / 4 * (contents.outside ? 3 : 4);
  u64 runs = lesser(shared / tuning->runs_part / 2 / sizeof(u32), greater(tiles.tiles, 1));
  u32 cell_bits = bits_below(shared / tuning->cells_part / sizeof(u16));
  u64 left = shared - resident_fixed_bytes(key_bytes(module->type)) - cells_bytes(cell_bits) -
             (DEALT_WORDS + share_words((Split){.runs = (u32)runs})) * sizeof(u32);
  u64 pieces = lesser(left / contents.bytes, MAX_CELLED_KEYS / contents.searched);
  if (contents.gathers) pieces = lesser(pieces, MAX_GATHERED_KEYS / contents.keys);
  return (Room){(u32)runs, cell_bits, (u32)pieces};
}

// A bucket is staged once for each of its shares, so it has no more than it needs.
static u64 shares_for(const DeviceInfo *device, u64 rounds, u32 buckets, u64 outside,
                      const ResidentTuning *tuning) {
  u64 to_finish_together = divide_up((u64)tuning->waves * device->units, buckets);
  u64 cache = device->cache_bytes / tuning->cache_part + 1;
  u64 to_stay_in_cache = (outside * device->units + cache / 2) / cache;
  return greater(lesser(to_finish_together, rounds / tuning->fewest_rounds),
                 lesser(to_stay_in_cache, rounds));
}

Resident resident_plan(const Module *module, Contents contents, u32 count,
                       const ResidentTuning *tuning) {
  const DeviceInfo *device = module_device(module);
  u32 threads = (u32)lesser(lesser(tuning->threads, 2 * (u64)device->threads), device->max_threads);
  u32 width = key_bytes(module->type);
  Split tiles = split_tiles(module, count, threads, true);
  u32 run = contents.outside ? tuning->shortest_forced_run : tuning->shortest_run;
  u32 most = (u32)lesser(split_most_buckets(module, tiles), tiles.tile / run);
  Resident resident = {.split = tiles, .threads = threads, .most_buckets = most};
  Room room = room_for(module, contents, tiles, tuning);
  if (!contents.pieces || contents.pieces > (u64)room.pieces * most) return resident;

  // Whole waves of buckets keep every unit busy to the end. A search that gathers needs enough
  // shares in all that its threads can hold one, with a margin for chance.
  u64 wanted = round_up(divide_up(contents.pieces, room.pieces), device->units);
  u32 most_by_choice = tiles.tile * tuning->chosen_buckets_percent / 100;
  if (wanted <= most_by_choice) most = (u32)lesser(most, most_by_choice);
  u64 held = (u64)threads * HELD_BYTES / width * 63 / 64;
  u64 gathered = contents.gathers ? divide_up(count, held) : 0;
  u64 shares = greater(greater(gathered / wanted, divide_up(gathered, most)), 1);
  wanted = greater(wanted, round_up(divide_up(gathered, shares), device->units));
  u32 pieces = (u32)divide_up(contents.pieces, lesser(wanted, most));
  u32 buckets = (u32)divide_up(contents.pieces, pieces);

  u64 rounds = count / buckets / threads / PER_THREAD;
  shares =
      greater(shares, shares_for(device, rounds, buckets, (u64)pieces * contents.outside, tuning));
  u64 runs = lesser(divide_up(greater(tiles.tiles, 1), shares), room.runs);
  resident.split = split_shared_out(tiles, buckets, (u32)runs);
  resident.split.transposed =
      tiles.tile < buckets * tuning->transposed_run && tiles.tiles >= 2 * device->units;
  if (buckets * shares >= (u64)tuning->staggered_waves * device->units)
    resident.stagger_clocks = pieces * contents.keys * width / tuning->bytes_per_staggered_clock;
  u64 cells =
      lesser((u64)pieces * contents.searched, count / buckets / shares / tuning->queries_per_cell);
  resident.layout = (ResidentLayout){
      .keys = pieces * contents.keys,
      .packs = (u32)divide_up(resident_fixed_bytes(width) + (u64)pieces * contents.bytes, 16),
      .cell_bits = (u32)lesser(room.cell_bits, bits_below(cells))};
  return resident;
}

Shape resident_shape(const Resident *resident) {
  ResidentLayout layout = resident->layout;
  return split_dealt_shape(resident->split, resident->threads,
                           layout.packs * 16 + cells_bytes(layout.cell_bits));
}

Contents resident_contents(const Module *module, KeyTable table, Op op) {
  u32 bytes = PLAIN_PIECE * key_bytes(module->type) * (op == OP_FIND ? 2 : 1);
  return (Contents){
      (u32)divide_up(table.n, PLAIN_PIECE), PLAIN_PIECE, PLAIN_PIECE, bytes, 0, false};
}

Status resident_query(const Resident *resident, const Module *module, KeyTable table,
                      const Request *request) {
  Split split = resident->split;
  u32 stride = resident->layout.keys;
  size_t border = split.buckets > 1 ? (size_t)(stride - 1) * key_bytes(module->type) : 0;
  TRY(split_by_borders(split, module, request, buffer_after(table.keys, border),
                       (Borders){.stride = stride, .kind = key_kind(module->type)}));
#define RESIDENT                                                                             \
  SPLIT_OF(split, request), .answers = request->batch.answers, .resident = resident->layout, \
      .keys = table.keys, .n = table.n, .kind = key_kind(module->type)
  Shape shape = resident_shape(resident);
  if (BIT(request->op) & CONTAINS_OPS) {
    TRY(LAUNCH(resident_contains, module, shape, RESIDENT));
  } else {
    TRY(LAUNCH(search_resident, module, shape, RESIDENT, .values = table.values,
               .op = request->op));
  }
#undef RESIDENT
  return split_restore(split, module, request);
}
