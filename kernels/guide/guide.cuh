// Every search op by following the guide for each query in turn, which is the library's direct
// route.
#pragma once

#include "kernels/guide/follow.cuh"
#include "kernels/guide/search_layout.h"

DEVICE void stage_index(SHARED Key *top, GLOBAL const Key *index, u32 staged, Layout *guide) {
  if (staged) stage_guide(top, index, guide);
}
#define HAS_STAGE_INDEX
#define WAY_OF(in, guide) way_of_guide(in, guide)

DEVICE void lower_bounds(Searched in, Layout guide, const Key query[PER_THREAD],
                         u32 rank[PER_THREAD]) {
  follow_guide(in, guide, READ_ONCE, query, rank);
}

DEVICE u32 find_all(Searched in, Layout guide, const Key query[PER_THREAD], u32 rank[PER_THREAD]) {
  return follow_guide(in, guide, READ_ONCE | SEE_EQUAL, query, rank);
}
#define HAS_FIND_ALL

DEVICE bool rank_one(Searched in, Layout guide, Key query, u32 *rank) {
  *rank = follow_singly(in, guide, READ_ONCE, query);
  return *rank < in.n && ordered(in.keys[*rank], in.kind) == query;
}

#include "kernels/search/contains.cuh"
#include "kernels/search/ops.cuh"
#include "kernels/search/singly.cuh"
