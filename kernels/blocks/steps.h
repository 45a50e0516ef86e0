// Ranks a thread's queries among sorted keys in shared memory, by the steps of steps_layout.h.
#ifndef KERNELS_BLOCKS_STEPS_H
#define KERNELS_BLOCKS_STEPS_H

#include "kernels/blocks/staging.h"
#include "kernels/blocks/steps_layout.h"

// The keys follow room[before], which is read but makes no difference. With `room` at the start of
// shared memory, a step is three instructions.
#define STEP_DOWN(name, Type)                                                                      \
  DEVICE void name(SHARED const Type *room, u32 before, Steps steps, const Type query[PER_THREAD], \
                   u32 rank[PER_THREAD]) {                                                         \
    const u32 width = sizeof(Type);                                                                \
    u32 byte[PER_THREAD];                                                                          \
    Type first = room[before + steps.first];                                                       \
    FOR_EACH (i, PER_THREAD) byte[i] = (before + (first < query[i] ? steps.first : 0)) * width;    \
    FOR_EACH (down, MAX_STEP_LEVELS) {                                                             \
      const u32 level = MAX_STEP_LEVELS - 1 - down;                                                \
      SHARED const char *probed = (SHARED const char *)(room + step_of(level));                    \
      if (level >= steps.levels) continue;                                                         \
      FOR_EACH (i, PER_THREAD) {                                                                   \
        if (*(SHARED const Type *)(probed + byte[i]) < query[i])                                   \
          byte[i] += step_of(level) * width;                                                       \
      }                                                                                            \
    }                                                                                              \
    FOR_EACH (i, PER_THREAD) rank[i] = byte[i] / width - before;                                   \
  }

STEP_DOWN(step_down, Key)
STEP_DOWN(step_down_words, u32)

#endif
