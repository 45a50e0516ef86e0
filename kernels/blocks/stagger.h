// Blocks that start together and do equal work stay in step: all wait for memory at once, and then
// all leave it idle. Starting them at different times lets some read while the others compute.
#pragma once

#include "kernels/device/dialect.h"

enum { STAGGERED_STARTS = 8 };

// Holds the block's first thread back by up to STAGGERED_STARTS - 1 times `clocks`. OpenCL has no
// clock, and does not wait.
DEVICE void stagger(u32 clocks) {
#ifdef __CUDACC__
  long long end = clock64() + (thread_id() ? 0 : block_id() % STAGGERED_STARTS * clocks);
  while (clock64() < end) {
  }
#else
  (void)clocks;
#endif
}
