// Teams: neighbouring threads that read one cache line together, 16 bytes each, so that the line
// is one request. OpenCL 1.2 cannot exchange registers, so there a team is a single thread that
// reads the whole line. All the threads of a tile's group must reach each exchange.
#pragma once

#include "kernels/device/dialect.h"

#ifdef __CUDACC__

#define TEAM_FOR(bytes) ((bytes) / 16)

// The `value` of member `member` of this thread's team.
template <typename T>
DEVICE T team_get(T value, u32 member, int size) {
  return __shfl_sync(~0U, value, (int)member, size);
}

// The `value` of the thread whose number differs from this one's by `bit`.
template <typename T>
DEVICE T team_swap(T value, int bit) {
  return __shfl_xor_sync(~0U, value, bit);
}

template <typename T>
DEVICE T team_sum(T value, int size) {
  UNROLL
  for (int step = 1; step < size; step *= 2) value += team_swap(value, step);
  return value;
}

// A zero that the compiler cannot see through, for making one value wait for another.
DEVICE u32 hidden_zero(void) { return blockDim.z - 1; }

// Tells nvcc that a whole warp has the same value, so that it need not take a register in each
// thread.
DEVICE u32 same_for_all(u32 value) {
#if __CUDA_ARCH__ >= 800
  value = __reduce_or_sync(~0U, value);
#endif
  return value;
}

// How many members of this thread's team say yes before one says no. Its size is a power of two
// below LANES.
DEVICE u32 team_streak(bool yes, u32 size) {
  u32 votes = __ballot_sync(~0U, yes) >> (thread_id() % LANES & ~(size - 1));
  return trailing_zeros(~votes | 1U << size);
}

// Each thread has a part of `count` sums, a power of two up to the team's size. Member j gets the
// total of sum j % count. Each exchange halves the sums that a thread keeps adding to.
template <typename T>
DEVICE T team_totals(T *parts, int count, int size) {
  UNROLL
  for (int bit = count / 2; bit; bit /= 2) {
    bool upper = thread_id() & bit;
    FOR_EACH (j, bit) {
      T given = upper ? parts[j] : parts[j + bit];
      parts[j] = (upper ? parts[j + bit] : parts[j]) + team_swap(given, bit);
    }
  }
  UNROLL
  for (int bit = count; bit < size; bit *= 2) parts[0] += team_swap(parts[0], bit);
  return parts[0];
}

#else

#define TEAM_FOR(bytes) 1
#define team_get(value, member, size) (value)
#define team_totals(parts, count, size) ((parts)[0])
#define team_sum(value, size) (value)
#define hidden_zero() 0U
#define same_for_all(value) (value)
#define team_streak(yes, size) ((u32)(yes))

#endif
