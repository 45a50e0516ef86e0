// Teams: neighbouring threads that read one cache line together, 16 bytes each, so that the line
// is one request. OpenCL 1.2 cannot exchange registers, so there a team is a single thread that
// reads the whole line. All the threads of a tile's group must reach each exchange.
#ifndef KERNELS_BLOCKS_TEAM_H
#define KERNELS_BLOCKS_TEAM_H

#include "kernels/device/dialect.h"

#ifdef __CUDACC__

#define TEAM_FOR(bytes) ((bytes) / 16)

// The `value` of member `member` of this thread's team.
template <typename T>
DEVICE T team_get(T value, int member, int size) {
  return __shfl_sync(~0U, value, member, size);
}

DEVICE u32 team_sum(u32 value, int size) {
  UNROLL
  for (int step = 1; step < size; step *= 2) value += __shfl_xor_sync(~0U, value, step);
  return value;
}

#else

#define TEAM_FOR(bytes) 1
#define team_get(value, member, size) (value)
#define team_sum(value, size) (value)

#endif

#endif
