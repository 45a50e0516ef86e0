// Plans calls that are too large to run here, for a device that seems to be an H100.
#include "kernels/lib/fixture.h"
#include "kernels/lib/library.h"
#include "kernels/lib/route.h"
#include "kernels/lib/tuning.h"
#include "kernels/packed/buckets.h"

static Device as_an_h100(void) {
  Device large = *library->searching;
  large.info = (DeviceInfo){.is_gpu = true,
                            .cache_bytes = 50 << 20,
                            .shared_bytes = 227 << 10,
                            .units = 132,
                            .max_threads = 1024,
                            .threads = 512};
  return large;
}

TEST(an_index_size_suits_fewer_keys_at_any_address) {
  Device large = as_an_h100();
  for (u32 i = 0; i < 4; i++) {
    Module module = {i / 2 ? &large : library->searching, NULL, i % 2 ? KEY_U64 : KEY_U32};
    const rungs_device *device = &(rungs_device){.searching = module.device};
    u64 most = 0;
    for (u32 n = 0; n < 1 << 28; n += 1 + n / 50000) {
      KeyTable table = {.n = n, .keys.offset = n % 3 * sizeof(u64)};
      most = greater(most, guide_plan(&module, table, false, &guide_tuning).memory.bytes);
      assert_true(rungs_index_bytes(device, (rungs_type)module.type, n, 0) >= most);
    }
  }
}

TEST(the_scratch_that_is_asked_for_serves_the_best_route) {
  Device large = as_an_h100();
  for (u32 i = 0; i < 32; i++) {
    Call call = {.module = {i & 1 ? &large : library->searching, NULL, i & 2 ? KEY_U64 : KEY_U32},
                 .indexed = i & 4,
                 .sorted = i & 8,
                 .request = {.op = OP_LOWER_BOUND, .scratch.bytes = SIZE_MAX}};
    const rungs_device *device = &(rungs_device){.searching = call.module.device};
    for (u32 n = 1; n < 1 << 30; n *= 3) {
      KeyTable table = {.n = n, .keys.offset = i & 16 ? key_bytes(call.module.type) : 0};
      call.guide = guide_plan(&call.module, table, false, &guide_tuning);
      for (u32 count = 1; count < 1 << 28; count += 1 + count / 4) {
        call.request.batch.count = count;
        size_t asked = rungs_scratch_bytes_for(device, (rungs_type)call.module.type, n, count,
                                               call.indexed ? 0 : RUNGS_FOR_SEARCH);
        assert_true(asked >= route_choose(&call).scratch_bytes);
      }
    }
  }
}

TEST(scratch_and_index_are_bounded) {
  Device large = as_an_h100();
  const rungs_device *device = &(rungs_device){.searching = &large};
  for (u64 n = 1; n <= UINT32_MAX; n = 2 * n + 1) {
    assert_true(rungs_scratch_bytes(device, RUNGS_U64, n, UINT32_MAX) < 1500000000);
    assert_true(rungs_scratch_bytes(&(rungs_device){.searching = testing_device}, RUNGS_U64, n,
                                    UINT32_MAX) < 1500000000);
  }
  assert_true(rungs_scratch_bytes(device, RUNGS_U64, 1 << 28, UINT32_MAX) > 0);
  static const unsigned wide_as_keys[] = {0, RUNGS_FOR_FIND, RUNGS_FOR_PACKED,
                                          RUNGS_FOR_PACKED | RUNGS_FOR_FIND};
  for (u32 i = 0; i < 4 * 2 * 7; i++) {
    rungs_type type = i % 2 ? RUNGS_I64 : RUNGS_F32;
    unsigned flags = wide_as_keys[i / 2 % 4] | (i % 2 ? RUNGS_RANKS_64 : 0);
    for (size_t queries = 1 << 26; queries <= 1 << 27; queries += 1 << 24) {
      size_t bytes =
          rungs_scratch_bytes_for(device, type, (size_t)1 << (22 + i / 8), queries, flags);
      assert_uint_in_range(bytes, 1, queries * 5 / 2);
    }
  }
  assert_true(rungs_index_bytes(device, RUNGS_U32, 1 << 28, 0) < ((size_t)4 << 28) / 28);
  assert_true(rungs_index_bytes(device, RUNGS_U64, 1 << 28, 0) < ((size_t)8 << 28) / 24);
}

static GuideStart start_for(u32 keys, u32 queries) {
  Device large = as_an_h100();
  Module module = {&large, NULL, KEY_U32};
  Guide guide = guide_plan(&module, (KeyTable){.n = keys}, false, &guide_tuning);
  return guide_start(&guide, &module, route_tuning.staged_bytes, queries);
}

TEST(a_block_stages_what_its_batch_repays) {
  assert_int_equal(start_for(1 << 19, 1 << 23).layout.top.tier, 1);
  assert_false(start_for(1 << 19, 1 << 23).layout.top.is_level);
  assert_true(start_for(1 << 19, 1 << 20).layout.top.is_level);
  assert_true(start_for(1 << 19, 1 << 20).staged * sizeof(u32) < 48 << 10);
  assert_int_equal(start_for(1 << 18, 1 << 18).layout.top.tier, 1);
  assert_false(start_for(1 << 18, 1 << 18).singly);
  assert_true(start_for(1 << 18, 1 << 17).singly);
  assert_int_equal(start_for(1 << 18, 1 << 17).layout.top.tier, 2);
  assert_true(start_for(1 << 20, 1 << 26).one_copy);
  assert_false(start_for(1 << 20, 1 << 22).one_copy);
  // A long batch prefers marks to a large tier 1, which it keeps for keys that tie.
  GuideStart long_batch = start_for(1 << 18, 1 << 26);
  assert_true(long_batch.layout.top.is_level && long_batch.one_copy);
  assert_int_equal(long_batch.layout.top.tier, 1);
  assert_false(start_for(1 << 17, 1 << 26).layout.top.is_level);
}

TEST(only_a_long_packed_find_is_staggered) {
  Device large = as_an_h100();
  Module module = {&large, NULL, KEY_U32};
  for (u32 bits = 24; bits <= 28; bits += 4) {
    Packed packed = {.layout = packed_layout(1U << bits)};
    PackedSplit split =
        packed_split_plan(&packed, &module, OP_FIND, 1U << (bits - 2), &resident_tuning);
    assert_int_equal(split.resident.stagger_clocks > 0, bits == 28);
  }
}

RUN_TESTS(fixture_open_tiny, fixture_close,
          cmocka_unit_test(an_index_size_suits_fewer_keys_at_any_address),
          cmocka_unit_test(the_scratch_that_is_asked_for_serves_the_best_route),
          cmocka_unit_test(scratch_and_index_are_bounded),
          cmocka_unit_test(a_block_stages_what_its_batch_repays),
          cmocka_unit_test(only_a_long_packed_find_is_staggered))
