// What an ordered search experiment supplies: one function that ranks a thread's queries.
//
//   #include "kernels/blocks/search.h"
//   typedef ... Layout;  // whatever the driver passes to search_answer
//   DEVICE void lower_bounds(Searched in, Layout layout, const Key query[PER_THREAD],
//                            u32 rank[PER_THREAD]) { ... }
//   #include "kernels/blocks/search_ops.h"
//
// Queries arrive ordered (key_order.h). Every thread of a tile's group makes each call.
// A search that sees for itself which queries are keys may define find_all and HAS_FIND_ALL too.
#ifndef KERNELS_BLOCKS_SEARCH_H
#define KERNELS_BLOCKS_SEARCH_H

#include "kernels/blocks/stream.h"

typedef struct {
  GLOBAL const Key *keys;  // the caller's bits
  GLOBAL const Key *index;
  SHARED const Key *top;  // the start of the index, staged
  u32 n;
  u32 kind;
} Searched;

#endif
