// The guesses that end a long bisection: that they shorten it, and that they never lose the bound.
#include <stdlib.h>

#include "harness/data/distributions.h"
#include "harness/data/keys.h"
#include "kernels/bisect/bisect.h"
#include "kernels/lib/asking.h"
#include "kernels/lib/guess_test.launch.h"

extern const Program guess_test_program;

// Six halvings alone would leave over 250 of these keys.
enum { KEYS = 1 << 14, STRIDE = 7, QUERIES = (KEYS - 2) / STRIDE };

static bool is_below(KeyType type, Array keys, u64 rank, u64 other) {
  return key_ordinal(type, array_get(keys, rank)) < key_ordinal(type, array_get(keys, other));
}

// Searches for every STRIDE-th key, and returns how many searches are left with over `most` keys.
static u32 count_long(KeyType type, Array keys, u32 most) {
  rungs_array firsts = fixture_array(0, QUERIES * sizeof(u32));
  rungs_array lengths = fixture_array(0, QUERIES * sizeof(u32));
  Module module = {testing_device, &guess_test_program, type};
  OK(LAUNCH(narrow_each, &module, device_shape(testing_device, QUERIES, 1),
            .keys = fixture_buffer(asking_array(keys)), .n = KEYS, .kind = key_kind(type),
            .stride = STRIDE, .firsts = fixture_buffer(firsts),
            .lengths = fixture_buffer(lengths)));
  u64 *first = fixture_read(firsts, sizeof(u32));
  u64 *length = fixture_read(lengths, sizeof(u32));
  u32 count = 0;
  for (u32 i = 0; i < QUERIES; i++) {
    u64 end = first[i] + length[i];
    assert_uint_in_range(end, first[i], KEYS - 1);
    assert_true(first[i] == 1 || is_below(type, keys, first[i] - 1, 1 + i * STRIDE));
    assert_true(end == KEYS - 1 || !is_below(type, keys, end, 1 + i * STRIDE));
    count += length[i] > most;
  }
  free(first);
  free(length);
  testing_free_buffers(NULL);
  return count;
}

// Key i is `above` its place on a line. Floats are evenly spaced there, as they share an exponent.
static u32 count_long_among(KeyType type, int (*above)(int), u32 most) {
  Array keys = {0};
  OK(array_reset(&keys, KEYS, key_bytes(type)));
  for (int i = 0; i < KEYS; i++) {
    int key = (1 << 22) + 100 * i + above(i);
    array_set(keys, (size_t)i,
              key_kind(type) == KIND_FLOAT ? key_from_double(type, key) : (u64)key);
  }
  u32 count = count_long(type, keys, most);
  array_free(&keys);
  return count;
}

static int a_little(int i) { return i * i % 97; }
static int down_to_a_run(int i) { return -100 * (i % 50); }
static int out_of_order(int i) { return i * i % 9973; }

TEST(even_keys_leave_little_to_bisect) {
  for (KeyType type = KEY_U32; type <= KEY_F64; type++)
    assert_int_equal(count_long_among(type, a_little, 32), 0);
}

// Each guess of a query that is a key falls at the end of its run, and only a margin gets past it.
TEST(short_runs_of_equal_keys_leave_little_more) {
  for (KeyType type = KEY_U32; type <= KEY_F64; type++)
    assert_uint_in_range(count_long_among(type, down_to_a_run, 200), 0, QUERIES / 5);
}

TEST(keys_out_of_order_still_bracket_the_query) {
  for (KeyType type = KEY_F32; type <= KEY_F64; type++)
    assert_uint_in_range(count_long_among(type, out_of_order, 200), 0, QUERIES / 2);
}

TEST(uneven_keys_are_halved_at_every_step) {
  Array keys = {0};
  OK(distribution_draw("zipf", KEY_U64, KEYS, 1, &keys));
  assert_int_equal(count_long(KEY_U64, keys, KEYS >> 6), 0);
  array_free(&keys);
}

// So few queries repay no index. A block has a sample for each thread, and between two of those are
// more keys than a query guesses among.
TEST(one_call_is_right_on_any_keys) {
  u32 n = (KEYS + 3) * bisect_tuning.fewest_threads;
  for (size_t i = 0; distribution_name(i); i++) {
    KeyType type = (KeyType)(i % (KEY_F64 + 1));
    Array keys = {0};
    OK(distribution_draw(distribution_name(i), type, n, 1, &keys));
    rungs_table table = asking_table(type, keys, false);
    asking_one_call(&table, keys, (Drawn){"between", 1999, .seed = 1});
    asking_one_call(&table, keys, (Drawn){"edges", 1999, .seed = 2});
    array_free(&keys);
    testing_free_buffers(NULL);
  }
}

RUN_TESTS(fixture_open_tiny, fixture_close, cmocka_unit_test(even_keys_leave_little_to_bisect),
          cmocka_unit_test(short_runs_of_equal_keys_leave_little_more),
          cmocka_unit_test(keys_out_of_order_still_bracket_the_query),
          cmocka_unit_test(uneven_keys_are_halved_at_every_step),
          cmocka_unit_test(one_call_is_right_on_any_keys))
