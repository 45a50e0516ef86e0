// Builds and reads the pyramid of sums that sums_layout.h describes.
#ifndef KERNELS_BLOCKS_SUMS_H
#define KERNELS_BLOCKS_SUMS_H

#include "kernels/blocks/sums_layout.h"
#include "kernels/device/dialect.h"

// Fills the level of `count` sums that starts at `to`. The level below starts at `from`, or is
// the values if `to` is 0.
KERNEL sum_groups(IN(Key, values), OUT(u64, sums), u32 from, u32 to, u32 count) {
  SEEK(values), SEEK(sums);
  FOR_GRID (group, count) {
    u64 sum = 0;
    for (u64 i = group * SUM_GROUP; i < (group + 1) * SUM_GROUP; i++) {
      sum += to ? sums[from + i] : values[i];
    }
    sums[to + group] = sum;
  }
}

// The sum of the values of ranks begin .. end-1, modulo 2^64. Each level adds its ragged edges
// and leaves the whole groups between them to the next.
DEVICE u64 sum_between(GLOBAL const Key *values, GLOBAL const u64 *sums, u32 n, u32 begin,
                       u32 end) {
  u64 sum = 0;
  for (; begin < end && begin % SUM_GROUP; begin++) sum += values[begin];
  for (; begin < end && end % SUM_GROUP; end--) sum += values[end - 1];
  while (begin < end) {
    n /= SUM_GROUP, begin /= SUM_GROUP, end /= SUM_GROUP;
    for (; begin < end && begin % SUM_GROUP; begin++) sum += sums[begin];
    for (; begin < end && end % SUM_GROUP; end--) sum += sums[end - 1];
    sums += n;
  }
  return sum;
}

#endif
