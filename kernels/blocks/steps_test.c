// What steps_layout.h promises of its steps, whatever each key that is read turns out to be.
#include <stdlib.h>

#include "kernels/blocks/steps_layout.h"
#include "tools/testing.h"

typedef struct {
  u32 count;
  Steps steps;
  bool *is_above;  // for each rank, whether the key there was read and was not below the query
  bool *is_reached;
} Search;

// Follows both outcomes of each of the steps that are `left`. A key that is read twice is the same.
static void follow(Search *search, u32 left, u32 rank) {
  if (left == 0) {
    assert_true(rank == search->count || search->is_above[rank] ||
                rank == search->count - search->steps.first);
    search->is_reached[rank] = true;
    return;
  }
  u32 step = left > search->steps.levels ? search->steps.first : step_of(left - 1);
  assert_uint_in_range(rank + step, 1, search->count);
  bool *is_above = search->is_above + rank + step - 1;
  bool was_read = *is_above;
  if (!was_read) follow(search, left - 1, rank + step);
  *is_above = true;
  follow(search, left - 1, rank);
  *is_above = was_read;
}

TEST(every_rank_is_reached_and_only_one_may_stop_short) {
  for (u32 count = 1; count < MAX_STEPPED_KEYS; count += 1 + count / 64) {
    Search search = {count, steps_for(count), calloc(count + 1, 1), calloc(count + 1, 1)};
    assert_true(search.is_above && search.is_reached);
    follow(&search, search.steps.levels + 1, 0);
    for (u32 rank = 0; rank <= count; rank++) assert_true(search.is_reached[rank]);
    free(search.is_above);
    free(search.is_reached);
  }
}

RUN_TESTS(NULL, NULL, cmocka_unit_test(every_rank_is_reached_and_only_one_may_stop_short))
