// The generators, the sort and the oracle, against the plainest code that could check them.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "harness/data/distributions.h"
#include "harness/data/keys.h"
#include "harness/data/oracle.h"
#include "harness/data/patterns.h"
#include "harness/data/random.h"
#include "harness/data/sort.h"
#include "tools/testing.h"

// The language's own `<` on the type, with NaNs last.
static bool less(KeyType type, u64 a, u64 b) {
  union {
    u64 bits;
    float f32;
    double f64;
  } x = {a}, y = {b};
  if (type == KEY_I32) return (int32_t)a < (int32_t)b;
  if (type == KEY_I64) return (int64_t)a < (int64_t)b;
  if (type == KEY_F32) return x.f32 < y.f32 || (isnan(y.f32) && !isnan(x.f32));
  if (type == KEY_F64) return x.f64 < y.f64 || (isnan(y.f64) && !isnan(x.f64));
  return a < b;
}

static Array drawn(const char *name, KeyType type, u64 n) {
  Array keys = {0};
  assert_int_equal(distribution_draw(name, type, n, 1, &keys), STATUS_OK);
  return keys;
}

static Array asked(const char *pattern, KeyType type, Array keys) {
  Array queries = {0};
  assert_int_equal(pattern_draw((QueryPlan){pattern, type, keys, 500, 1, 5}, &queries), STATUS_OK);
  return queries;
}

TEST(the_oracle_agrees_with_counting) {
  for (size_t i = 0; distribution_name(i / KEY_TYPES); i++) {
    KeyType type = (KeyType)(i % KEY_TYPES);
    Array keys = drawn(distribution_name(i / KEY_TYPES), type, 150);
    Array queries = asked("edges", type, keys);
    Array ranks[2] = {0};
    assert_int_equal(oracle_ranks(type, keys, queries, SIDE_LEFT, &ranks[0]), STATUS_OK);
    assert_int_equal(oracle_ranks(type, keys, queries, SIDE_RIGHT, &ranks[1]), STATUS_OK);
    for (size_t q = 0; q < queries.count; q++) {
      size_t below = 0;
      size_t above = 0;
      for (size_t k = 0; k < keys.count; k++) {
        below += less(type, array_get(keys, k), array_get(queries, q));
        above += less(type, array_get(queries, q), array_get(keys, k));
      }
      assert_int_equal(array_get(ranks[0], q), below);
      assert_int_equal(array_get(ranks[1], q), keys.count - above);
    }
    array_free(&keys), array_free(&queries), array_free(&ranks[0]), array_free(&ranks[1]);
  }
}

TEST(the_sort_is_stable_and_keeps_values_with_their_keys) {
  enum { COUNT = 3 * PARALLEL_COUNT + 1 };
  for (KeyType type = 0; type < KEY_TYPES; type++) {
    Array keys = {0};
    Array values = {0};
    assert_int_equal(array_reset(&keys, COUNT, key_bytes(type)), STATUS_OK);
    assert_int_equal(array_reset(&values, COUNT, key_bytes(type)), STATUS_OK);
    for (u64 i = 0; i < COUNT; i++)
      array_set(keys, i, random_at(1, i % 5000)), array_set(values, i, i);
    assert_int_equal(keys_sort(type, keys, values), STATUS_OK);
    for (u64 i = 1; i < COUNT; i++) {
      u64 key = array_get(keys, i);
      assert_int_equal(key, random_at(1, array_get(values, i) % 5000) & key_mask(type));
      assert_false(less(type, key, array_get(keys, i - 1)));
      assert_true(less(type, array_get(keys, i - 1), key) ||
                  array_get(values, i - 1) < array_get(values, i));
    }
    array_free(&keys), array_free(&values);
  }
}

TEST(hits_hit_and_misses_miss) {
  static const char *const patterns[] = {"misses", "hits", "zipf", "sorted"};
  for (size_t i = 0; distribution_name(i / 4); i++) {
    Array keys = drawn(distribution_name(i / 4), KEY_F32, 3000);
    Array queries = asked(patterns[i % 4], KEY_F32, keys);
    for (size_t q = 0; q < queries.count; q++) {
      u64 ordinal = ordinal_at(KEY_F32, queries, q);
      bool present = oracle_rank(KEY_F32, keys, ordinal, SIDE_RIGHT) >
                     oracle_rank(KEY_F32, keys, ordinal, SIDE_LEFT);
      assert_int_equal(present, i % 4 != 0);
    }
    if (i % 4 == 3) assert_true(keys_are_sorted(KEY_F32, queries));
    array_free(&keys), array_free(&queries);
  }
}

// The key at one standard deviation above the median, as log2 of its share of the range.
TEST(distributions_have_their_shapes) {
  const struct {
    const char *name;
    double bits;
  } shapes[] = {{"uniform", log2(0.8413)},
                {"normal", log2(0.5625)},
                {"lognormal", -5 * M_LOG2E},
                {"zipf", -32 * 0.1587}};
  for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
    Array keys = drawn(shapes[i].name, KEY_U32, 1000000);
    assert_true(fabs(log2((double)array_get(keys, 841300)) - 32 - shapes[i].bits) < 0.04);
    array_free(&keys);
  }
}

// Stored results name their data by seed, so a generator may never change.
TEST(a_seed_always_gives_the_same_keys) {
  u64 hash = 0;
  for (size_t i = 0; i < (size_t)10 * KEY_TYPES; i++) {
    Array keys = drawn(distribution_name(i / KEY_TYPES), (KeyType)(i % KEY_TYPES), 1000);
    hash = array_hash(keys, hash);
    array_free(&keys);
  }
  assert_int_equal(hash, 2508874975841088576);
}

TEST(keys_survive_their_text) {
  for (u64 i = 0; i < 6000; i++) {
    KeyType type = (KeyType)(i % KEY_TYPES);
    u64 bits = i < 100 ? key_extreme(type, i / KEY_TYPES) : random_at(2, i) & key_mask(type);
    char text[KEY_TEXT_BYTES];
    u64 read = 0;
    key_format(type, bits, text);
    assert_int_equal(key_parse(type, text, &read), STATUS_OK);
    assert_int_equal(key_ordinal(type, read & key_mask(type)), key_ordinal(type, bits));
  }
}

RUN_TESTS(NULL, NULL, cmocka_unit_test(the_oracle_agrees_with_counting),
          cmocka_unit_test(the_sort_is_stable_and_keeps_values_with_their_keys),
          cmocka_unit_test(hits_hit_and_misses_miss),
          cmocka_unit_test(distributions_have_their_shapes),
          cmocka_unit_test(a_seed_always_gives_the_same_keys),
          cmocka_unit_test(keys_survive_their_text))
