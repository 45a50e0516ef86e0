// What the conformance suite cannot ask of rows: every form of offsets, wrong ones, and bad calls.
#include <stdlib.h>

#include "harness/data/random.h"
#include "kernels/lib/fixture.h"
#include "kernels/rows/tuning.h"

enum { ROWS = 500, GUARD = 0xa5a5a5a5 };

static const rungs_array none = {0};

static rungs_array uploaded(const void *host, size_t bytes) {
  return (rungs_array){testing_buffer(host, bytes).handle, 0, bytes};
}

static rungs_array offsets_array(const u64 *offsets, size_t rows, unsigned flags) {
  if (flags & RUNGS_OFFSETS_64) return uploaded(offsets, (rows + 1) * sizeof(u64));
  u32 narrow[ROWS + 1];
  for (size_t i = 0; i <= rows; i++) narrow[i] = (u32)offsets[i];
  return uploaded(narrow, (rows + 1) * sizeof(u32));
}

// Ragged rows start and end with empty ones, and one of them holds a third of the total.
static void cut(u64 offsets[ROWS + 1], u64 total, bool ragged, u64 seed) {
  u64 sum = 0;
  for (u64 row = 0; row <= ROWS; row++) {
    offsets[row] = sum;
    bool empty = row < 3 || row >= ROWS - 3 || random_at(seed, row) % 3 == 0;
    sum += !ragged ? 1 : row == 100 * seed ? 8000 : empty ? 0 : random_at(~seed, row) % 100;
  }
  for (u64 row = 0; row <= ROWS; row++) offsets[row] = offsets[row] * total / offsets[ROWS];
}

// Batches that are small enough for a thread a query, and too large for that.
static u32 batch_size(bool large) {
  u64 most_small = (u64)testing_device->info.units * rows_tuning.teamed_per_unit;
  return large ? (u32)round_up(20 * most_small, ROWS) : ROWS;
}

// The fixture's keys rise through all the rows, so a rank in a row is the whole rank, clamped.
static void expect_ranks(rungs_array ranks, Asked asked, const u64 *key_offsets,
                         const u64 *query_offsets, size_t rows, u64 above) {
  u64 *got = fixture_read(ranks, ranks.bytes / asked.count);
  for (size_t row = 0; row < rows; row++) {
    for (u64 i = query_offsets[row]; i < query_offsets[row + 1]; i++) {
      u64 rank = fixture_rank(asked.n, fixture_query(asked, (u32)i) + above);
      assert_int_equal(
          got[i], lesser(greater(rank, key_offsets[row]), key_offsets[row + 1]) - key_offsets[row]);
    }
  }
  free(got);
}

TEST(either_array_may_have_offsets_of_either_width) {
  for (u32 form = 0; form < 16; form++) {
    bool ragged_keys = form & 1;
    bool ragged_queries = form & 2;
    unsigned flags = form & 4 ? RUNGS_OFFSETS_64 : 0;
    rungs_type type = form % 3 ? RUNGS_F32 : RUNGS_I64;
    Asked asked = {100 * ROWS, batch_size(form & 8), JITTERED};
    u64 key_offsets[ROWS + 1];
    u64 query_offsets[ROWS + 1];
    cut(key_offsets, asked.n, ragged_keys, 1);
    cut(query_offsets, asked.count, ragged_queries, 1 + form % 5 / 4);
    rungs_rows rows = {ROWS, ragged_keys ? offsets_array(key_offsets, ROWS, flags) : none,
                       ragged_queries ? offsets_array(query_offsets, ROWS, flags) : none, flags};
    rungs_table table = fixture_table(type, asked.n, 0);
    rungs_batch batch = {testing_device->queue, fixture_queries(type, asked), none,
                         flags ? RUNGS_UPPER : 0};
    rungs_array ranks = fixture_array(4, asked.count * sizeof(u32));
    assert_int_equal(rungs_check_rows(library, &table, &rows, &batch), RUNGS_OK);
    assert_int_equal(rungs_search_rows(library, &table, &rows, &batch, ranks), RUNGS_OK);
    expect_ranks(ranks, asked, key_offsets, query_offsets, ROWS, flags != 0);
    testing_free_buffers(NULL);
  }
}

TEST(long_rows_get_the_same_ranks_with_scratch_and_without) {
  enum { LONG_ROWS = 3, KEYS = 300001, QUERIES = 500001 };
  Asked asked = {LONG_ROWS * KEYS, LONG_ROWS * QUERIES, SHUFFLED};
  size_t bytes = rungs_rows_scratch_bytes(library, RUNGS_U32, LONG_ROWS, asked.n, asked.count);
  assert_true(bytes > 0);
  rungs_table table = fixture_table(RUNGS_U32, asked.n, 0);
  rungs_array queries = fixture_queries(RUNGS_U32, asked);
  for (int with = 0; with < 2; with++) {
    rungs_batch batch = {testing_device->queue, queries, with ? fixture_array(1, bytes) : none,
                         RUNGS_RANKS_64};
    rungs_array ranks = fixture_array(8, asked.count * sizeof(u64));
    assert_int_equal(
        rungs_search_rows(library, &table, &(rungs_rows){.count = LONG_ROWS}, &batch, ranks),
        RUNGS_OK);
    expect_ranks(ranks, asked, (u64[]){0, KEYS, (u64)2 * KEYS, asked.n},
                 (u64[]){0, QUERIES, (u64)2 * QUERIES, asked.count}, LONG_ROWS, 0);
  }
}

// Reads outside the arrays show only under a sanitizer, as docs/testing.md describes.
TEST(wrong_offsets_give_ranks_in_range_and_write_nothing_else) {
  for (u32 form = 0; form < 16; form++) {
    Asked asked = {5000, batch_size(form & 1), SHUFFLED};
    unsigned flags = form & 2 ? RUNGS_OFFSETS_64 : 0;
    u64 wrong[2][ROWS + 1];
    for (u64 i = 0; i < 2 * (u64)(ROWS + 1); i++) {
      u64 total = i % 2 ? asked.count : asked.n;
      const u64 kinds[] = {random_at(form, i), random_at(form, i) % total, total - i * total / 1002,
                           UINT64_MAX};
      wrong[i % 2][i / 2] = kinds[form / 4];
    }
    rungs_rows rows = {ROWS, offsets_array(wrong[0], ROWS, flags),
                       offsets_array(wrong[1], ROWS, flags), flags};
    rungs_table table = fixture_table(RUNGS_U32, asked.n, 0);
    rungs_batch batch = {testing_device->queue, fixture_queries(RUNGS_U32, asked), none, 0};
    rungs_array guarded = fixture_array(0, (asked.count + 2) * sizeof(u32));
    rungs_array ranks = {guarded.memory, sizeof(u32), asked.count * sizeof(u32)};
    assert_int_equal(rungs_search_rows(library, &table, &rows, &batch, ranks), RUNGS_OK);
    u64 *got = fixture_read(guarded, sizeof(u32));
    assert_true(got[0] == GUARD && got[asked.count + 1] == GUARD);
    for (u32 i = 1; i <= asked.count; i++) assert_true(got[i] <= asked.n);
    free(got);
    fixture_refused(rungs_check_rows(library, &table, &rows, &batch), "key offset 0 is");
    testing_free_buffers(NULL);
  }
}

TEST(the_first_bad_offset_is_named) {
  static const struct {
    u64 offsets[5];
    const char *cause;
  } faults[] = {
      {{1, 2, 3, 4, 20}, "offset 0 is 1, and the first must be 0"},
      {{0, 9, 8, 7, 20}, "offset 2 is 8, which is below the one before it"},
      {{0, 21, 20, 20, 20}, "offset 1 is 21, and the greatest may be 20"},
      {{0, 0, 0, 0, 19}, "offset 4 is 19, and the last must be 20"},
      {{0, 0, ((u64)1 << 32) + 5, 9, 20}, "offset 2 is 4294967301"},
  };
  rungs_table table = fixture_table(RUNGS_U64, 20, 0);
  rungs_batch batch = {.queue = testing_device->queue, .queries = table.values};
  for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) {
    unsigned flags = i % 2 ? 0 : RUNGS_OFFSETS_64;
    rungs_array bad = offsets_array(faults[i].offsets, 4, flags);
    fixture_refused(rungs_check_rows(library, &table, &(rungs_rows){4, bad, none, flags}, &batch),
                    faults[i].cause);
    assert_has(rungs_message(), "key offset");
    fixture_refused(rungs_check_rows(library, &table, &(rungs_rows){4, none, bad, flags}, &batch),
                    faults[i].cause);
    assert_has(rungs_message(), "query offset");
  }
}

TEST(keys_may_fall_only_between_rows) {
  static const int16_t keys[] = {5, 6, 7, -1, 2, 3};
  rungs_table table = {RUNGS_I16, uploaded(keys, sizeof keys), none, 0};
  rungs_batch batch = {.queue = testing_device->queue};
  rungs_rows rows = {.count = 2};
  assert_int_equal(rungs_check_rows(library, &table, &rows, &batch), RUNGS_OK);
  rows = (rungs_rows){4, offsets_array((u64[]){0, 3, 3, 3, 6}, 4, 0), none, 0};
  assert_int_equal(rungs_check_rows(library, &table, &rows, &batch), RUNGS_OK);
  rows.key_offsets = offsets_array((u64[]){0, 2, 2, 4, 6}, 4, 0);
  assert_int_equal(rungs_check_rows(library, &table, &rows, &batch), RUNGS_NOT_SORTED);
  assert_has(rungs_message(), "key 2 is above key 3, which is in the same row");
}

// A cumulative sum that was made in parallel may fall a little here and there.
TEST(floats_out_of_order_get_ranks_that_bracket_their_queries) {
  for (u32 form = 0; form < 4; form++) {
    enum { LENGTH = 1000, KEYS = ROWS * LENGTH };
    // With so many queries for each row, equal rows are staged.
    u32 count = form & 1 ? (u32)greater(batch_size(true), KEYS / 10) : batch_size(false);
    float *keys = malloc((KEYS + count) * sizeof *keys);
    assert_non_null(keys);
    float *queries = keys + KEYS;
    for (u32 i = 0; i < KEYS; i++) keys[i] = (float)(i % LENGTH + random_at(1, i) % 40);
    // A search stops short where only its first probe is above the query, which a spike brings
    // about.
    for (u32 i = 0; i < KEYS; i++) keys[i] += random_at(3, i) % 11 ? 0 : LENGTH;
    for (u32 i = 0; i < count; i++) queries[i] = (float)(random_at(2, i) % (LENGTH + 50));
    u64 offsets[ROWS + 1];
    cut(offsets, KEYS, false, 0);
    rungs_rows rows = {ROWS, form & 2 ? offsets_array(offsets, ROWS, 0) : none, none, 0};
    rungs_table table = {RUNGS_F32, uploaded(keys, KEYS * sizeof *keys), none, 0};
    rungs_batch batch = {testing_device->queue, uploaded(queries, count * sizeof *queries), none,
                         0};
    rungs_array ranks = fixture_array(0, count * sizeof(u32));
    assert_int_equal(rungs_search_rows(library, &table, &rows, &batch, ranks), RUNGS_OK);
    u64 *got = fixture_read(ranks, sizeof(u32));
    for (u32 i = 0; i < count; i++) {
      const float *row = keys + offsets[i / (count / ROWS)];
      assert_true(got[i] <= LENGTH);
      assert_true(got[i] == 0 || row[got[i] - 1] < queries[i]);
      assert_true(got[i] == LENGTH || row[got[i]] >= queries[i]);
    }
    free(got), free(keys);
  }
}

TEST(bad_rows_are_refused) {
  rungs_table table = fixture_table(RUNGS_U32, 12, 0);
  rungs_batch batch = {testing_device->queue, fixture_array(0, 8 * sizeof(u32)), none, 0};
  rungs_array ranks = fixture_array(0, 8 * sizeof(u32));
  rungs_array wide = fixture_array(0, 5 * sizeof(u64));
  const struct {
    rungs_rows rows;
    const char *cause;
  } calls[] = {
      {{0, none, none, 0}, "there are 12 keys and no rows"},
      {{5, none, none, 0}, "12 keys cannot be cut into 5 equal rows"},
      {{3, none, none, 0}, "8 queries cannot be cut into 3 equal rows"},
      {{UINT32_MAX, none, none, 0}, "2^32 - 2"},
      {{4, none, none, RUNGS_UPPER}, "only RUNGS_OFFSETS_64"},
      {{4, wide, none, 0}, "the offsets of the keys: 4 rows need 5 of 4 bytes"},
      {{5, wide, wide, RUNGS_OFFSETS_64}, "5 rows need 6 of 8 bytes"},
      {{4, none, {NULL, 0, 20}, 0}, "the offsets of the queries: the memory is NULL"},
      {{4, {wide.memory, 2, 20}, none, 0}, "multiple of 4"},
      {{4, {ranks.memory, 0, 20}, none, 0}, "answers and the offsets of the keys overlap"},
  };
  for (size_t i = 0; i < sizeof calls / sizeof *calls; i++)
    fixture_refused(rungs_search_rows(library, &table, &calls[i].rows, &batch, ranks),
                    calls[i].cause);
  rungs_rows good = {.count = 4};
  fixture_refused(rungs_search_rows(NULL, &table, &good, &batch, ranks), "device");
  fixture_refused(rungs_search_rows(library, NULL, &good, &batch, ranks), "table");
  fixture_refused(rungs_search_rows(library, &table, NULL, &batch, ranks), "rows");
  fixture_refused(rungs_search_rows(library, &table, &good, NULL, ranks), "batch");
  fixture_refused(rungs_search_rows(library, &table, &good, &batch, none), "answers");
  batch.queries = table.keys = table.values = none;
  assert_int_equal(rungs_search_rows(library, &table, &(rungs_rows){0}, &batch, none), RUNGS_OK);
}

RUN_TESTS(fixture_open, fixture_close,
          cmocka_unit_test(either_array_may_have_offsets_of_either_width),
          cmocka_unit_test(long_rows_get_the_same_ranks_with_scratch_and_without),
          cmocka_unit_test(wrong_offsets_give_ranks_in_range_and_write_nothing_else),
          cmocka_unit_test(the_first_bad_offset_is_named),
          cmocka_unit_test(keys_may_fall_only_between_rows),
          cmocka_unit_test(floats_out_of_order_get_ranks_that_bracket_their_queries),
          cmocka_unit_test(bad_rows_are_refused))
