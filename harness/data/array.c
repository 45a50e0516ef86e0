#include "harness/data/array.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <xxhash.h>

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

Status array_reset(Array *array, size_t count, u32 width) {
  array_free(array);
  size_t bytes = count * width;
  // The oracles read at random, which huge pages make several times quicker.
  bool huge = bytes >= HUGE_PAGE;
  void *data = huge ? aligned_alloc(HUGE_PAGE, round_up(bytes, HUGE_PAGE)) : malloc(bytes + 1);
  if (!data) return FAIL(STATUS_MEMORY, "an array of %zu bytes does not fit in host memory", bytes);
  if (huge) {
    madvise(data, bytes, MADV_HUGEPAGE);
    // A copy from a device or a file would fault the pages in on one thread.
#pragma omp parallel for
    for (size_t at = 0; at < bytes; at += PAGE) ((char *)data)[at] = 0;
  }
  *array = (Array){data, count, width};
  return STATUS_OK;
}

void array_free(Array *array) {
  free(array->data);
  *array = (Array){0};
}

u64 array_hash(Array array, u64 hash) {
  return array.count ? XXH3_64bits_withSeed(array.data, array_bytes(array), hash) : hash;
}
