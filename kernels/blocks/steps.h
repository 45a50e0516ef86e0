// Ranks a thread's queries among sorted keys in shared memory, by the steps of steps_layout.h.
#pragma once

#include "kernels/blocks/staging.h"
#include "kernels/blocks/steps_layout.h"

// Whether the key of `width` bytes at an address is below the query.
DEVICE bool is_step_taken(SHARED const char *key, const u32 width, Key query) {
  return width == KEY_BYTES ? *(SHARED const Key *)key < query
                            : *(SHARED const u32 *)key < (u32)query;
}

// Takes the steps of the lowest `levels`, at most `most`, from the key at each `byte` of the array.
// If the array starts shared memory, a step is three instructions.
DEVICE void step_on(SHARED const char *array, const u32 width, const int most, u32 levels,
                    const Key query[PER_THREAD], u32 byte[PER_THREAD]) {
  FOR_EACH (down, most) {
    const u32 level = most - 1 - down;
    const u32 step = step_of(level) * width;
    if (level >= levels) continue;
    FOR_EACH (i, PER_THREAD) {
      if (is_step_taken(array + step + byte[i], width, query[i])) byte[i] += step;
    }
  }
}

// The keys follow element `before` of the array, which is read but makes no difference.
DEVICE void step_through(SHARED const char *array, const u32 width, u32 before, Steps steps,
                         const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  u32 byte[PER_THREAD];
  SHARED const char *first = array + (before + steps.first) * width;
  FOR_EACH (i, PER_THREAD) {
    byte[i] = (before + (is_step_taken(first, width, query[i]) ? steps.first : 0)) * width;
  }
  step_on(array, width, MAX_STEP_LEVELS, steps.levels, query, byte);
  FOR_EACH (i, PER_THREAD) rank[i] = byte[i] / width - before;
}

DEVICE void step_down(SHARED const Key *keys, u32 before, Steps steps, const Key query[PER_THREAD],
                      u32 rank[PER_THREAD]) {
  step_through((SHARED const char *)keys, KEY_BYTES, before, steps, query, rank);
}

// Whether a search of `count` keys may have stopped at one that is below its query, as it can if
// they are out of order. steps_layout.h says why only one rank is in doubt.
DEVICE bool may_stop_short(Steps steps, u32 count, const u32 rank[PER_THREAD]) {
  bool any = false;
  FOR_EACH (i, PER_THREAD) any |= rank[i] == count - steps.first;
  return any;
}

// Walks each rank on to a key that is not below its query. The caller makes sure that there is one.
DEVICE void step_past_descents(SHARED const Key *keys, u32 before, const Key query[PER_THREAD],
                               u32 rank[PER_THREAD]) {
  bool short_of = false;
  FOR_EACH (i, PER_THREAD) short_of |= keys[before + 1 + rank[i]] < query[i];
  if (!short_of) return;
  FOR_EACH (i, PER_THREAD) {
    NO_UNROLL
    while (keys[before + 1 + rank[i]] < query[i]) rank[i]++;
  }
}

// step_down among 32-bit words, whatever the width of a key. The queries fit in 32 bits.
DEVICE void step_down_words(SHARED const u32 *words, u32 before, Steps steps,
                            const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  step_through((SHARED const char *)words, sizeof(u32), before, steps, query, rank);
}
