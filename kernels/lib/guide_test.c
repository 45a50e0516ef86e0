// The ways through a guide: its marks or its tiers, and with several queries a thread or with one.
#include "harness/data/distributions.h"
#include "kernels/lib/asking.h"
#include "kernels/lib/library.h"

enum { KEY_BYTES_IN_ALL = 800000, QUERIES = 160000 };

// Spoils the way that a block should leave alone, and requires the right answers.
static void ask_with_one_spoiled(const char *distribution, bool has_ties) {
  library->searching->info.cache_bytes = 4 << 20;
  for (KeyType type = KEY_U32; type <= KEY_U64; type++) {
    u32 width = key_bytes(type);
    Array keys = {0};
    OK(distribution_draw(distribution, type, KEY_BYTES_IN_ALL / width, 1, &keys));
    rungs_table table = asking_table(type, keys, true);
    rungs_index *index = NULL;
    assert_int_equal(rungs_build(library, testing_device->queue, &table, (rungs_array){0}, &index),
                     RUNGS_OK);
    GuideStart start = guide_start(&index->guide, &index->module, SIZE_MAX, QUERIES);
    GuideLayout layout = start.layout;
    assert_true(layout.top.is_level && !layout.sample_bits);
    size_t from = has_ties ? samples_start(layout, 1) * LINE_BYTES : layout.top.tier_place * width;
    size_t to = has_ties ? fine_start(layout, 1) * LINE_BYTES : tier_place(layout, 0) * width;
    // Zeros lead a query past its answer. From before it, a gallop would put things right.
    OK(device_fill(testing_device, buffer_slice(start.index, from, to - from), 0));
    asking_every_op(index, type, keys, (Drawn){"between", QUERIES, .seed = 1});
    rungs_free(index);
    array_free(&keys);
    testing_free_buffers(NULL);
  }
}

TEST(even_keys_are_searched_by_their_marks) { ask_with_one_spoiled("uniform", false); }

TEST(keys_that_tie_are_searched_by_tiers) {
  ask_with_one_spoiled("bursts", true);
  ask_with_one_spoiled("stairs", true);
}

static void ask_singly(const char *distribution, KeyType type, u32 n) {
  enum { FEW = 1999 };
  Array keys = {0};
  OK(distribution_draw(distribution, type, n, 1, &keys));
  rungs_table table = asking_table(type, keys, true);
  rungs_index *index = NULL;
  assert_int_equal(rungs_build(library, testing_device->queue, &table, (rungs_array){0}, &index),
                   RUNGS_OK);
  assert_true(guide_start(&index->guide, &index->module, SIZE_MAX, FEW).singly);
  asking_every_op(index, type, keys, (Drawn){"edges", FEW, .seed = 1});
  asking_every_op(index, type, keys, (Drawn){"between", FEW, .seed = 2});
  rungs_free(index);
  array_free(&keys);
  testing_free_buffers(NULL);
}

// The tiers over the larger keys end in their samples.
TEST(a_short_batch_has_a_thread_for_each_query) {
  library->searching->info.cache_bytes = 1 << 18;
  library->searching->info.units = 128;
  for (size_t i = 0; distribution_name(i); i++) {
    ask_singly(distribution_name(i), (KeyType)(i % (KEY_F64 + 1)), 9001);
    ask_singly(distribution_name(i), (KeyType)((i + 3) % (KEY_F64 + 1)), 500009);
  }
  library->searching->info.units = 1;
}

TEST(whatever_a_block_stages_is_aligned) {
  for (KeyType type = KEY_U32; type <= KEY_U64; type++) {
    Module module = {library->searching, NULL, type};
    for (u32 n = 1; n < 1U << 31; n += 1 + n / 7) {
      Guide guide = guide_plan(&module, (KeyTable){.n = n}, false, &guide_tuning);
      size_t level = guide_from_level(&guide, 1).offset;
      assert_int_equal(level % STAGING_ALIGNMENT, 0);
      for (u32 tier = 0; tier <= guide.layout.highest_tier; tier++) {
        size_t start = (size_t)tier_place(guide.layout, tier) * key_bytes(type) - LINE_BYTES;
        assert_int_equal(start % STAGING_ALIGNMENT, 0);
      }
    }
  }
}

RUN_TESTS(fixture_open_tiny, fixture_close, cmocka_unit_test(even_keys_are_searched_by_their_marks),
          cmocka_unit_test(whatever_a_block_stages_is_aligned),
          cmocka_unit_test(keys_that_tie_are_searched_by_tiers),
          cmocka_unit_test(a_short_batch_has_a_thread_for_each_query))
