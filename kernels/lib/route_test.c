// Takes every route through rungs.h, on a device that seems tiny.
#include "kernels/lib/route.h"

#include <stdlib.h>

#include "kernels/lib/fixture.h"
#include "kernels/lib/library.h"
#include "kernels/lib/parts.h"

enum { N = 600001 };

// What the caller has, and says.
typedef struct {
  bool indexed;
  bool sorted;
} Form;

static Call call_for(rungs_type type, Op op, Form form, u32 count, size_t scratch) {
  Call call = {.module = {library->searching, NULL, (KeyType)type},
               .indexed = form.indexed,
               .sorted = form.sorted,
               .request = {.op = op, .batch.count = count, .scratch.bytes = scratch}};
  call.guide = guide_plan(&call.module, (KeyTable){.n = N}, false, &guide_tuning);
  return call;
}

// Requires the way, and then the right bounds from queries in each order.
static void take(rungs_type type, Form form, u32 count, size_t scratch, Way way, bool looks) {
  size_t wanted =
      (form.indexed ? rungs_scratch_bytes : rungs_search_scratch_bytes)(library, type, N, count);
  scratch = lesser(scratch, wanted);
  Call call = call_for(type, OP_LOWER_BOUND, form, count, scratch);
  Route route = route_choose(&call);
  assert_int_equal(route.way, way);
  assert_int_equal(route.looks, looks);

  void *queue = testing_device->queue;
  rungs_table table = fixture_table(type, N, 0);
  rungs_index *index = NULL;
  assert_int_equal(rungs_build(library, queue, &table, (rungs_array){0}, &index), RUNGS_OK);
  for (u32 i = 0; i < 2 * ORDERS; i++) {
    Asked asked = {N, count, i % ORDERS};
    bool upper = i / ORDERS;
    size_t width = upper ? 8 : 4;
    rungs_batch batch = {queue, fixture_queries(type, asked), fixture_array(5, scratch),
                         (form.sorted ? RUNGS_SORTED : 0U) | (upper ? RUNGS_RANKS_64 : 0U)};
    rungs_array ranks = fixture_array(width, count * width);
    if (form.indexed) {
      assert_int_equal((upper ? rungs_upper_bound : rungs_lower_bound)(index, &batch, ranks),
                       RUNGS_OK);
    } else {
      batch.flags |= upper ? RUNGS_UPPER : 0;
      assert_int_equal(rungs_search(library, &table, &batch, ranks), RUNGS_OK);
    }
    fixture_expect_ranks(ranks, width, asked, upper);
  }
  rungs_free(index);
  testing_free_buffers(NULL);
}

static const Form indexed = {true, false};
static const Form hinted = {true, true};
static const Form one_call = {false, false};
static const size_t plenty = SIZE_MAX;

TEST(small_batches_go_direct) {
  u32 round_of_queries = library->searching->info.threads * PER_THREAD;
  take(RUNGS_U32, indexed, round_of_queries, plenty, ROUTE_DIRECT, false);
  take(RUNGS_U32, one_call, round_of_queries, plenty, ROUTE_PLAIN, false);
}

TEST(large_batches_are_looked_at_and_may_be_split) {
  for (rungs_type type = RUNGS_U32; type <= RUNGS_F64; type++)
    take(type, indexed, N / 5, plenty, ROUTE_SPLIT, true);
  take(RUNGS_U32, indexed, N / 20, plenty, ROUTE_SPLIT, true);
}

// So the test above takes both.
TEST(buckets_are_resident_if_the_queries_repay_streaming_them) {
  for (u32 part = 5; part <= 20; part += 15) {
    Call call = call_for(RUNGS_U32, OP_LOWER_BOUND, indexed, N / part, plenty);
    assert_int_equal(parts_are_resident(&call, N / part), part == 5);
  }
}

TEST(one_call_builds_in_scratch) {
  take(RUNGS_U64, one_call, N / 5, plenty, ROUTE_SPLIT, true);
  take(RUNGS_U32, one_call, N / 20, plenty, ROUTE_SPLIT, true);
  take(RUNGS_U32, one_call, N / 50, plenty, ROUTE_DIRECT, true);
}

TEST(a_hint_only_brings_a_look) {
  take(RUNGS_I32, hinted, N / 5, plenty, ROUTE_SPLIT, true);
  take(RUNGS_U32, indexed, N / 50, plenty, ROUTE_DIRECT, false);
  take(RUNGS_U32, hinted, N / 50, plenty, ROUTE_DIRECT, true);
  take(RUNGS_F32, (Form){false, true}, N / 5, 16 << 10, ROUTE_PLAIN, true);
}

TEST(scratch_is_optional) {
  take(RUNGS_U32, indexed, N / 5, 0, ROUTE_DIRECT, false);
  take(RUNGS_U32, hinted, N / 5, 0, ROUTE_DIRECT, false);
  take(RUNGS_U32, one_call, N / 5, 1000, ROUTE_PLAIN, false);
}

TEST(short_scratch_means_several_parts) {
  Asked asked = {N, N / 2 + 3, SHUFFLED};
  size_t scratch =
      rungs_scratch_bytes_for(library, RUNGS_U32, N, asked.count, RUNGS_FOR_FIND) * 2 / 5;
  Call call = call_for(RUNGS_U32, OP_FIND, indexed, asked.count, scratch);
  assert_int_equal(route_choose(&call).part, divide_up(asked.count, 3));
  take(RUNGS_U32, indexed, asked.count, scratch, ROUTE_SPLIT, true);

  rungs_table table = fixture_table(RUNGS_U32, N, 0);
  rungs_index *index = NULL;
  rungs_batch batch = {testing_device->queue, fixture_queries(RUNGS_U32, asked),
                       fixture_array(0, scratch), 0};
  rungs_array values = fixture_array(4, asked.count * sizeof(u32));
  rungs_array found = fixture_array(1, asked.count);
  assert_int_equal(rungs_build(library, batch.queue, &table, (rungs_array){0}, &index), RUNGS_OK);
  assert_int_equal(rungs_find(index, &batch, values, found), RUNGS_OK);
  u64 *got = fixture_read(values, sizeof(u32));
  u64 *hit = fixture_read(found, 1);
  for (u32 i = 0; i < asked.count; i++) {
    u64 query = fixture_query(asked, i);
    bool present = fixture_rank(N, query + 1) > fixture_rank(N, query);
    assert_int_equal(hit[i], present);
    assert_int_equal(got[i], present ? fixture_rank(N, query) : 0);
  }
  free(got);
  free(hit);
  rungs_free(index);
}

// An index counts as a guide that is built already, so its gate is left out.
static u32 gates_opened(Form form, Asked asked) {
  rungs_table table = fixture_table(RUNGS_U32, N, 0);
  size_t bytes = (form.indexed ? rungs_scratch_bytes : rungs_search_scratch_bytes)(
      library, RUNGS_U32, N, asked.count);
  rungs_batch batch = {testing_device->queue, fixture_queries(RUNGS_U32, asked),
                       fixture_array(0, bytes), 0};
  rungs_array ranks = fixture_array(0, asked.count * sizeof(u32));
  rungs_index *index = NULL;
  if (form.indexed) {
    assert_int_equal(rungs_build(library, batch.queue, &table, (rungs_array){0}, &index), RUNGS_OK);
    assert_int_equal(rungs_lower_bound(index, &batch, ranks), RUNGS_OK);
  } else {
    assert_int_equal(rungs_search(library, &table, &batch, ranks), RUNGS_OK);
  }
  fixture_expect_ranks(ranks, sizeof(u32), asked, 0);
  u32 open = fixture_gates(batch.scratch);
  rungs_free(index);
  testing_free_buffers(NULL);
  return form.indexed ? open & ~BIT(GATE_GUIDE) : open;
}

TEST(the_device_opens_the_gates_that_fit_the_batch) {
  static const u32 opened[ORDERS] = {
      [SHUFFLED] = BIT(GATE_SPLIT),
      [SORTED] = BIT(GATE_WINDOWS),
      [NARROW] = BIT(GATE_WINDOWS),
      [DESCENDING] = BIT(GATE_WINDOWS),
      [JITTERED] = BIT(GATE_WINDOWS),
      [STRAYING] = BIT(GATE_WINDOWS),
      [PART_SORTED] = BIT(GATE_WINDOWS) | BIT(GATE_REST) | BIT(GATE_GUIDE),
      [DECEIVING] = BIT(GATE_SPLIT),
      [HALF_NARROW] = BIT(GATE_SPLIT),
      [THIRD_NARROW] = BIT(GATE_SPLIT),
      [STEEP] = BIT(GATE_SPLIT),
      [IN_RUNS] = BIT(GATE_PLAIN),
  };
  for (u32 order = 0; order < ORDERS; order++)
    assert_int_equal(gates_opened(one_call, (Asked){N, N / 2, order}), opened[order]);
  // Fewer queries do not repay streaming the keys if they crowd together.
  assert_int_equal(gates_opened(one_call, (Asked){N, N / 5, DECEIVING}),
                   BIT(GATE_REST) | BIT(GATE_GUIDE));
  assert_int_equal(gates_opened(one_call, (Asked){N, N / 50, SORTED}), BIT(GATE_PLAIN));
  // On a larger device the same batch is too small for windows, and builds only if it is scattered.
  u32 *units = &library->searching->info.units;
  *units = N / 50 / (library->searching->info.threads * PER_THREAD) / 4;
  u32 scattered = gates_opened(one_call, (Asked){N, N / 50, SHUFFLED});
  u32 jittered = gates_opened(one_call, (Asked){N, N / 50, JITTERED});
  *units = 1;
  assert_int_equal(scattered, BIT(GATE_REST) | BIT(GATE_GUIDE));
  assert_int_equal(jittered, BIT(GATE_PLAIN));
}

TEST(a_short_batch_is_not_split_if_one_bucket_has_much_of_it) {
  u32 *units = &library->searching->info.units;
  assert_int_equal(gates_opened(indexed, (Asked){N, N / 2, HALF_NARROW}), BIT(GATE_SPLIT));
  *units = N / 2 / (library->searching->info.threads * PER_THREAD) / 32;
  u32 scattered = gates_opened(indexed, (Asked){N, N / 2, SHUFFLED});
  u32 lopsided = gates_opened(indexed, (Asked){N, N / 2, HALF_NARROW});
  u32 lopsided_call = gates_opened(one_call, (Asked){N, N / 2, THIRD_NARROW});
  u32 steep_call = gates_opened(one_call, (Asked){N, N / 2, STEEP});
  *units = 1;
  assert_int_equal(scattered, BIT(GATE_SPLIT));
  assert_int_equal(lopsided, BIT(GATE_REST));
  assert_int_equal(lopsided_call, BIT(GATE_SPLIT));
  assert_int_equal(steep_call, BIT(GATE_PLAIN));
}

TEST(unsorted_keys_give_split_ranges_in_bounds) {
  Asked asked = {N, N / 2, SHUFFLED};
  rungs_table table = {.type = RUNGS_U32,
                       .keys = fixture_queries(RUNGS_U32, (Asked){20, N, SHUFFLED})};
  rungs_index *index = NULL;
  assert_int_equal(rungs_build(library, testing_device->queue, &table, (rungs_array){0}, &index),
                   RUNGS_OK);
  rungs_array scratch = fixture_array(0, rungs_scratch_bytes(library, RUNGS_U32, N, asked.count));
  rungs_batch batch = {testing_device->queue,
                       fixture_queries(RUNGS_U32, (Asked){20, asked.count, SHUFFLED}), scratch, 0};
  rungs_array counts = fixture_array(0, asked.count * sizeof(u32));
  assert_int_equal(rungs_range_count(index, &batch, fixture_queries(RUNGS_U32, asked), counts),
                   RUNGS_OK);
  assert_true(fixture_gates(scratch) & BIT(GATE_SPLIT));
  u64 *got = fixture_read(counts, sizeof(u32));
  for (u32 i = 0; i < asked.count; i++) assert_true(got[i] <= N);
  free(got);
  rungs_free(index);
}

// A search by the steps of steps_layout.h can stop short where its first probe is above the query
// and all the others are below. Spikes and a plateau make that so. Only rare spikes leave a batch
// its windows.
enum { SLIGHT, WIDE, RANDOM, SPIKES, RARE_SPIKES, PLATEAU, DISORDERS };

// Each key is some way above where it would be if they rose by 3.
static float *disordered_keys(u32 n, u32 disorder) {
  float *keys = malloc(n * sizeof *keys);
  assert_non_null(keys);
  for (u32 i = 0; i < n; i++) {
    u32 random = i * i * 2654435761U >> 8;
    const u32 lifts[DISORDERS] = {[SLIGHT] = random % 9,
                                  [WIDE] = random % 2000,
                                  [RANDOM] = random % (1 << 20),
                                  [SPIKES] = random % 97 ? 0 : 30000,
                                  [RARE_SPIKES] = random % 499 ? 0 : 30000,
                                  [PLATEAU] = i >= n / 8 && i < n / 4 ? 2 * n : 0};
    u32 key = i / 2 * 3 + lifts[disorder];
    keys[i] = (float)key;
  }
  return keys;
}

static void expect_brackets(const float *keys, rungs_array ranks, Asked asked) {
  u64 *got = fixture_read(ranks, sizeof(u32));
  for (u32 i = 0; i < asked.count; i++) {
    float query = (float)fixture_query(asked, i);
    assert_true(got[i] <= asked.n);
    assert_true(got[i] == 0 || keys[got[i] - 1] < query);
    assert_true(got[i] == asked.n || query <= keys[got[i]]);
  }
  free(got);
}

// With and without an index, the sizes take teams, bisection, a copy in shared memory, the guide,
// the split and windows.
TEST(ranks_among_unsorted_floats_bracket_their_queries) {
  static const Asked cases[] = {
      {N, 30, SHUFFLED},    {5000, 300, SHUFFLED}, {5000, 20000, SHUFFLED}, {N, N / 50, SHUFFLED},
      {N, N / 5, SHUFFLED}, {N, N / 2, JITTERED},  {N, N / 4, SORTED}};
  void *queue = testing_device->queue;
  for (u32 i = 0; i < DISORDERS * sizeof cases / sizeof *cases; i++) {
    Asked asked = cases[i / DISORDERS];
    float *keys = disordered_keys(asked.n, i % DISORDERS);
    size_t bytes = asked.n * sizeof *keys;
    rungs_table table = {.type = RUNGS_F32, .keys = fixture_array(4, bytes)};
    assert_int_equal(device_upload(testing_device, (Buffer){table.keys.memory, 4, bytes}, keys),
                     STATUS_OK);
    size_t scratch = greater(rungs_scratch_bytes(library, RUNGS_F32, asked.n, asked.count),
                             rungs_search_scratch_bytes(library, RUNGS_F32, asked.n, asked.count));
    rungs_batch batch = {queue, fixture_queries(RUNGS_F32, asked), fixture_array(0, scratch), 0};
    rungs_array ranks = fixture_array(0, asked.count * sizeof(u32));
    assert_int_equal(rungs_search(library, &table, &batch, ranks), RUNGS_OK);
    expect_brackets(keys, ranks, asked);
    rungs_index *index = NULL;
    assert_int_equal(rungs_build(library, queue, &table, (rungs_array){0}, &index), RUNGS_OK);
    assert_int_equal(rungs_lower_bound(index, &batch, ranks), RUNGS_OK);
    expect_brackets(keys, ranks, asked);
    rungs_free(index);
    free(keys);
    testing_free_buffers(NULL);
  }
}

// The keys of the other tests are too many for the tiny cache to have tiers.
TEST(tiers_lead_to_every_line) {
  DeviceInfo *info = &library->searching->info;
  u64 cache_bytes = info->cache_bytes;
  info->cache_bytes = 4 << 20;
  for (rungs_type type = RUNGS_U32; type <= RUNGS_F64; type++) {
    Guide guide = call_for(type, OP_LOWER_BOUND, indexed, N, 0).guide;
    Module module = {library->searching, NULL, (KeyType)type};
    GuideLayout layout = guide_start(&guide, &module, SIZE_MAX, N / 5).layout;
    assert_int_equal(layout.sample_bits, 0);
    assert_int_equal(layout.top.tier, key_bytes(module.type) == 4 ? 2 : 3);
    take(type, indexed, N / 5, 0, ROUTE_DIRECT, false);
  }
  ranks_among_unsorted_floats_bracket_their_queries(state);
  info->cache_bytes = cache_bytes;
}

TEST(a_brief_call_builds_only_tiers_and_only_for_keys_that_are_not_near) {
  DeviceInfo *info = &library->searching->info;
  DeviceInfo tiny = *info;
  info->units = N / 2 / (info->threads * PER_THREAD) / 4;
  info->cache_bytes = 64 << 20;
  take(RUNGS_U32, one_call, N / 2, plenty, ROUTE_DIRECT, false);
  take(RUNGS_F64, one_call, N / 2, plenty, ROUTE_DIRECT, false);
  info->cache_bytes = 512 << 20;
  take(RUNGS_U32, one_call, N / 2, plenty, ROUTE_PLAIN, false);
  *info = tiny;
}

TEST(single_queries_are_bracketed_too) {
  library->searching->info.units = N / 50 / library->searching->info.threads;
  ranks_among_unsorted_floats_bracket_their_queries(state);
  library->searching->info.units = 1;
}

RUN_TESTS(fixture_open_tiny, fixture_close, cmocka_unit_test(small_batches_go_direct),
          cmocka_unit_test(large_batches_are_looked_at_and_may_be_split),
          cmocka_unit_test(one_call_builds_in_scratch), cmocka_unit_test(a_hint_only_brings_a_look),
          cmocka_unit_test(scratch_is_optional),
          cmocka_unit_test(short_scratch_means_several_parts),
          cmocka_unit_test(buckets_are_resident_if_the_queries_repay_streaming_them),
          cmocka_unit_test(unsorted_keys_give_split_ranges_in_bounds),
          cmocka_unit_test(the_device_opens_the_gates_that_fit_the_batch),
          cmocka_unit_test(a_short_batch_is_not_split_if_one_bucket_has_much_of_it),
          cmocka_unit_test(ranks_among_unsorted_floats_bracket_their_queries),
          cmocka_unit_test(tiers_lead_to_every_line),
          cmocka_unit_test(a_brief_call_builds_only_tiers_and_only_for_keys_that_are_not_near),
          cmocka_unit_test(single_queries_are_bracketed_too))
