// Every search op on a packed index, for each query in turn: the guide finds its strip among the
// samples, and the strip's marks and remainders find its rank.
#pragma once

#include "kernels/guide/follow.cuh"
#include "kernels/packed/search_layout.h"
#include "kernels/packed/strips.cuh"

DEVICE void stage_index(SHARED Key *top, GLOBAL const Key *index, u32 staged, Layout *packed) {
  if (staged) stage_guide(top, index, &packed->guide);
}
#define HAS_STAGE_INDEX

// `in.keys` is the packed memory, which starts with the samples.
DEVICE Searched samples_of(Searched in, Layout packed) {
  Searched samples = {in.keys, in.index, in.top, packed.guide.n, KIND_UNSIGNED};
  return samples;
}
#define WAY_OF(in, packed) way_of_guide(samples_of(in, packed), (packed).guide)

DEVICE u32 find_all(Searched in, Layout packed, const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  Strips strips = strips_in(in.keys, packed);
  follow_guide(samples_of(in, packed), packed.guide, 0, query, rank);
  Key sample[PER_THREAD];
  uint4 marks[PER_THREAD];
  FOR_EACH (i, PER_THREAD) marks[i] = LOAD_ONCE(strips.marks + rank[i]);
  FOR_EACH (i, PER_THREAD) sample[i] = strips.samples[rank[i]];
  u32 hits = 0;
  FOR_EACH (i, PER_THREAD) {
    bool is_key =
        rank_in_strip(stored_remainders(strips, 0), sample[i], marks[i], query[i], rank + i);
    hits |= (u32)(is_key && rank[i] < in.n) << i;
  }
  return hits;
}
#define HAS_FIND_ALL

DEVICE void lower_bounds(Searched in, Layout packed, const Key query[PER_THREAD],
                         u32 rank[PER_THREAD]) {
  find_all(in, packed, query, rank);
}

DEVICE bool rank_one(Searched in, Layout packed, Key query, u32 *rank) {
  Strips strips = strips_in(in.keys, packed);
  *rank = follow_singly(samples_of(in, packed), packed.guide, 0, query);
  bool is_key = rank_in_strip(stored_remainders(strips, 0), strips.samples[*rank],
                              LOAD_ONCE(strips.marks + *rank), query, rank);
  return is_key && *rank < in.n;
}

#include "kernels/search/contains.cuh"
#include "kernels/search/ops.cuh"
#include "kernels/search/singly.cuh"
