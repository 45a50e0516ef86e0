// 0903's kernels trust every child index. So this reads a built tree back and checks them all, and
// shows that one bad index makes a wrong answer, not a skipped query.
#include <stdlib.h>

#include "experiments/expt_0903/layout.h"
#include "harness/measure/measure.h"
#include "tools/testing_device.h"

static const Rung *real;

static int open_device(void **state) { return rung_find("0903", &real) || testing_open(state); }

// Every node but the root is the child of one place, in order, and likewise every record.
static Status build_and_walk(const Job *job) {
  TRY(real->experiment->build(job));
  Layout layout = layout_for(job->n, job_count(job, "order"));
  u32 *words = malloc(job->index.bytes);
  assert_int_equal(device_download(testing_device, words, job->index), STATUS_OK);
  const u32 *children = &words[children_start(layout, sizeof(u32)) / sizeof(u32)];
  const u32 *counts = &words[counts_start(layout, sizeof(u32)) / sizeof(u32)];
  u32 records = 0;
  u32 nodes = 0;
  for (size_t node = 0; node < layout.nodes; node++) {
    assert_true(counts[node] >= 1 && counts[node] <= layout.order);
    u32 *next = records < job->n ? &records : &nodes;
    for (size_t place = node * layout.order; place < node * layout.order + counts[node]; place++) {
      size_t child = (*next)++;
      assert_int_equal(children[place], child);
      if (next == &nodes)
        assert_int_equal(words[place], words[child * layout.order + counts[child] - 1]);
    }
  }
  assert_int_equal(records, job->n);
  assert_int_equal(nodes, layout.nodes - 1);
  free(words);
  return STATUS_OK;
}

static Status build_and_spoil(const Job *job) {
  TRY(real->experiment->build(job));
  Layout layout = layout_for(job->n, job_count(job, "order"));
  size_t root =
      children_start(layout, sizeof(u32)) + (size_t)(layout.nodes - 1) * layout.order * sizeof(u32);
  return device_upload(testing_device, buffer_slice(job->index, root, sizeof(u32)), &(u32){1});
}

static Status run_with(Status (*build)(const Job *), u64 n, u32 order) {
  Experiment experiment = *real->experiment;
  experiment.build = build;
  Rung rung = {"0903", "", &experiment, real->program};
  Case c = {.rung = &rung,
            .op = OP_LOWER_BOUND,
            .data = {KEY_U32, "uniform", "random", "hits", n, 500, .seed = 1},
            .settings = rung_settings(&rung, BIT(OP_LOWER_BOUND))};
  c.settings.value[0] = order;
  Dataset data = {0};
  Row row = {0};
  Allocations memory = {.device = testing_device};
  Status status = measure_case(&memory, &data, &c, &row);
  allocations_free(&memory);
  dataset_free(&data);
  return status;
}

TEST(every_child_index_is_right) {
  for (u64 n = 1; n < 100; n++) assert_int_equal(run_with(build_and_walk, n, 3), STATUS_OK);
  for (u64 n = 65535; n <= 65537; n++)
    assert_int_equal(run_with(build_and_walk, n, 256), STATUS_OK);
}

TEST(a_bad_child_index_is_a_wrong_answer) {
  assert_int_equal(run_with(build_and_spoil, 1000, 256), STATUS_WRONG);
}

RUN_TESTS(open_device, testing_close, cmocka_unit_test(every_child_index_is_right),
          cmocka_unit_test(a_bad_child_index_is_a_wrong_answer))
