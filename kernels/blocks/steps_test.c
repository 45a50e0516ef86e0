// What steps_layout.h promises of its steps, whatever each key that is read turns out to be.
#include <stdlib.h>

#include "kernels/blocks/steps_layout.h"
#include "tools/testing.h"

static bool is_among(const u32 *ranks, u32 count, u32 rank) {
  while (count && ranks[count - 1] != rank) count--;
  return count > 0;
}

// Takes the steps whose bits are in `taken`, except onto a key that it has found not to be below
// the query. Returns the rank at which it ends.
static u32 follow(u32 count, Steps steps, u32 taken) {
  u32 not_below[MAX_STEP_LEVELS + 1];
  u32 skipped = 0;
  u32 rank = 0;
  for (u32 level = steps.levels + 1; level--;) {
    u32 probe = rank + (level == steps.levels ? steps.first : step_of(level)) - 1;
    assert_true(probe < count);
    if (taken >> level & 1 && !is_among(not_below, skipped, probe)) {
      rank = probe + 1;
    } else {
      not_below[skipped++] = probe;
    }
  }
  assert_true(rank == count || is_among(not_below, skipped, rank) || rank == count - steps.first);
  return rank;
}

TEST(every_rank_is_reached_and_only_one_may_stop_short) {
  for (u32 count = 1; count < MAX_STEPPED_KEYS; count += 1 + count / 64) {
    Steps steps = steps_for(count);
    bool *is_reached = calloc(count + 1, sizeof *is_reached);
    assert_non_null(is_reached);
    for (u32 taken = 0; taken < 2U << steps.levels; taken++)
      is_reached[follow(count, steps, taken)] = true;
    for (u32 rank = 0; rank <= count; rank++) assert_true(is_reached[rank]);
    free(is_reached);
  }
}

RUN_TESTS(NULL, NULL, cmocka_unit_test(every_rank_is_reached_and_only_one_may_stop_short))
