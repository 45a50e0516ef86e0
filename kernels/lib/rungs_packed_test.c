// The packed index through rungs.h: on every generator's keys against the harness's oracle, on a
// device that seems tiny, so that a batch which a test can afford is split.
#include <stdlib.h>

#include "harness/data/distributions.h"
#include "harness/data/keys.h"
#include "kernels/lib/asking.h"
#include "kernels/lib/library.h"
#include "kernels/view/view.h"

enum { N = 100003, DIRECT = 301, SPLIT = 20011 };

static const rungs_array none = {0};

// Packs the keys, and then spoils the table, which the index must not need.
static rungs_index *packed(KeyType type, Array keys, bool with_values) {
  rungs_table table = asking_table(type, keys, with_values);
  size_t bytes = 0;
  rungs_index *index = NULL;
  assert_int_equal(rungs_packed_bytes(library, testing_device->queue, &table, &bytes), RUNGS_OK);
  rungs_array memory = with_values ? fixture_array(1, bytes) : none;
  assert_int_equal(rungs_pack(library, testing_device->queue, &table, memory, &index), RUNGS_OK);
  assert_int_equal(rungs_index_size(index), keys.count);
  assert_uint_in_range(rungs_index_memory(index), 1, bytes);
  OK(device_fill(testing_device, fixture_buffer(table.keys), 0x5a));
  OK(device_fill(testing_device, fixture_buffer(table.values), 0x5a));
  return index;
}

static void expect_keys(const rungs_index *index, KeyType type, Array keys) {
  void *queue = testing_device->queue;
  rungs_array to = fixture_array(keys.width, array_bytes(keys));
  rungs_array values = fixture_array(keys.width, array_bytes(keys));
  assert_int_equal(rungs_unpack(index, queue, to, values), RUNGS_OK);
  u64 *got = fixture_read(to, keys.width);
  u64 *got_values = fixture_read(values, keys.width);
  for (size_t i = 0; i < keys.count; i++) {
    assert_int_equal(key_ordinal(type, got[i]), ordinal_at(type, keys, i));
    assert_int_equal(got_values[i], asking_value(type, i));
  }
  u64 ranks[] = {keys.count / 3, keys.count - 1, keys.count, (u64)1 << 32, 0};
  to = fixture_array(0, (size_t)5 * keys.width);
  assert_int_equal(
      rungs_packed_keys_at(index, queue, asking_array((Array){ranks, 5, 8}), RUNGS_RANKS_64, to),
      RUNGS_OK);
  u64 *chosen = fixture_read(to, keys.width);
  for (size_t i = 0; i < 5; i++)
    assert_int_equal(chosen[i], ranks[i] < keys.count ? got[ranks[i]] : 0);
  free(chosen);
  free(got);
  free(got_values);
}

static void finish(rungs_index *index, Array *keys) {
  rungs_free(index);
  array_free(keys);
  testing_free_buffers(NULL);
}

// Each generator meets both widths, and each kind of key.
TEST(every_generator_is_answered_and_given_back) {
  for (u32 i = 0; distribution_name(i / 3); i++) {
    KeyType type = (KeyType)(i % 3 * 2 + (i + i / 3) % 2);
    const char *name = distribution_name(i / 3);
    Array keys = {0};
    OK(distribution_draw(name, type, N, i, &keys));
    rungs_index *index = packed(type, keys, true);
    expect_keys(index, type, keys);
    assert_false(asking_every_op(index, type, keys, (Drawn){"edges", DIRECT, 100, 5}));
    // On any device, so few queries have a thread each.
    asking_every_op(index, type, keys, (Drawn){i % 2 ? "edges" : "between", 15, 100, i});
    // With one distinct key, the queries would be in order.
    bool is_split =
        asking_every_op(index, type, keys, (Drawn){i % 2 ? "between" : "edges", 2 * SPLIT, 100, 5});
    assert_true(is_split || ordinal_at(type, keys, 0) == ordinal_at(type, keys, N - 1));
    finish(index, &keys);
  }
}

TEST(the_ends_of_strips_and_pages_are_right) {
  static const u32 counts[] = {0, 1, 15, 16, 17, 511, 512, 513, 1024, 8192};
  for (u32 i = 0; i < 2 * sizeof counts / sizeof *counts; i++) {
    KeyType type = i % 2 ? KEY_I64 : KEY_U32;
    Array keys = {0};
    OK(distribution_draw(i % 4 < 2 ? "extremes" : "uniform", type, counts[i / 2], i, &keys));
    rungs_index *index = packed(type, keys, true);
    expect_keys(index, type, keys);
    asking_every_op(index, type, keys, (Drawn){"edges", SPLIT, 100, 5});
    finish(index, &keys);
  }
}

// The first keys are so many that only their marks fit in shared memory. The second are mostly
// close, so the buckets are large, and those of the few that are far apart cannot hold their
// remainders.
TEST(remainders_that_do_not_fit_are_read_from_memory) {
  // The threads decide the tile, and so the most buckets.
  u32 many = 45000 * library->searching->info.threads + 17;
  for (u32 mostly_close = 0; mostly_close < 2; mostly_close++) {
    Array keys = {0};
    OK(distribution_draw("uniform", KEY_U64, mostly_close ? N : many, 1, &keys));
    for (size_t i = 0; mostly_close && i < N - N / 8; i++) array_set(keys, i, i);
    rungs_index *index = packed(KEY_U64, keys, true);
    assert_true(asking_every_op(index, KEY_U64, keys, (Drawn){"between", 3 * SPLIT, 100, 5}));
    finish(index, &keys);
  }
}

static double bits_per_key(KeyType type, Array *keys) {
  rungs_index *index = packed(type, *keys, false);
  double bits = 8.0 * (double)rungs_index_memory(index) / (double)keys->count;
  finish(index, keys);
  return bits;
}

TEST(it_is_smaller_than_its_keys) {
  for (KeyType type = KEY_U32; type <= KEY_U64; type++) {
    u32 bits = 8 * key_bytes(type);
    Array keys = {0};
    // These are as dense as 2^28 uniform keys.
    OK(distribution_draw("uniform", type, 1 << 22, 1, &keys));
    for (size_t i = 0; i < keys.count; i++) array_set(keys, i, array_get(keys, i) >> 6);
    assert_true(bits_per_key(type, &keys) <= (type == KEY_U32 ? 12 : 48));
    // The worst keys spend all their range on one gap within a strip of each page.
    OK(array_reset(&keys, 100000, key_bytes(type)));
    for (size_t i = 0; i < keys.count; i++)
      array_set(keys, i, (i + 504) / 512 * (key_mask(type) / 197));
    assert_true(bits_per_key(type, &keys) <= 1.1 * bits);
  }
}

TEST(unsorted_keys_are_refused) {
  rungs_table table = fixture_table(RUNGS_I32, N, 0);
  rungs_index *index = NULL;
  // The first is the last key, and the second the first of a page.
  for (size_t place = N - 1; place >= 1024; place = place == 1024 ? 0 : 1024) {
    Buffer key = buffer_slice(fixture_buffer(table.keys), place * sizeof(int), sizeof(int));
    OK(device_upload(testing_device, key, &(int){-1}));
    assert_int_equal(rungs_pack(library, testing_device->queue, &table, none, &index),
                     RUNGS_NOT_SORTED);
    assert_null(index);
  }
  assert_string_equal(rungs_message(), "the keys are not sorted: key 1023 is above key 1024");
}

TEST(bad_arguments_are_refused) {
  void *queue = testing_device->queue;
  rungs_table table = fixture_table(RUNGS_U64, N, 0);
  rungs_array memory = fixture_array(0, N * sizeof(u64));
  rungs_array keys = fixture_array(0, N * sizeof(u64));
  rungs_array ranks = fixture_array(0, 40);
  rungs_index *index = NULL;
  table.values = none;
  fixture_refused(rungs_packed_bytes(library, queue, &table, NULL), "bytes");
  fixture_refused(rungs_pack(library, queue, &(rungs_table){.type = RUNGS_F16}, none, &index),
                  "32 or 64");
  fixture_refused(rungs_pack(library, queue, NULL, none, &index), "table");
  fixture_refused(rungs_pack(library, queue, &table, ranks, &index), "rungs_packed_bytes");
  fixture_refused(rungs_pack(library, queue, &table, table.keys, &index), "overlap");
  assert_int_equal(rungs_build(library, queue, &table, none, &index), RUNGS_OK);
  fixture_refused(rungs_unpack(index, queue, keys, none), "not packed");
  rungs_free(index);

  assert_int_equal(rungs_pack(library, queue, &table, memory, &index), RUNGS_OK);
  fixture_refused(rungs_index_view(index, &(rungs_view){0}), "no view");
  fixture_refused(rungs_unpack(NULL, queue, keys, none), "index");
  fixture_refused(rungs_unpack(index, queue, ranks, none), "keys: 100003 elements");
  fixture_refused(rungs_unpack(index, queue, keys, table.keys), "with none");
  fixture_refused(rungs_unpack(index, queue, memory, none), "overlap");
  fixture_refused(rungs_packed_keys_at(index, queue, ranks, 0, ranks), "keys: 10 elements");
  fixture_refused(rungs_packed_keys_at(index, queue, ranks, RUNGS_RANKS_64, ranks), "overlap");
  fixture_refused(rungs_packed_keys_at(index, queue, ranks, RUNGS_SORTED, keys), "flags");
  rungs_batch batch = {queue, ranks, none, 0};
  fixture_refused(rungs_lower_bound(index, &batch, memory), "answers and the index overlap");
  fixture_refused(rungs_find(index, &batch, keys, table.keys), "has values");
  rungs_free(index);
}

RUN_TESTS(fixture_open_tiny, fixture_close,
          cmocka_unit_test(every_generator_is_answered_and_given_back),
          cmocka_unit_test(the_ends_of_strips_and_pages_are_right),
          cmocka_unit_test(remainders_that_do_not_fit_are_read_from_memory),
          cmocka_unit_test(it_is_smaller_than_its_keys),
          cmocka_unit_test(unsorted_keys_are_refused), cmocka_unit_test(bad_arguments_are_refused))
