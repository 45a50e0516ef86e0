// Every kernel of the library: its routes, and two that look at the order of an array.
#include "kernels/blocks/atomics.h"
#include "kernels/lib/bisect.h"
#include "kernels/lib/buckets.h"

// One block compares a few evenly spaced queries with the next and a later one. It opens the first
// gate if they all rise, and the second if not.
KERNEL look_at_order(IN(Key, queries), u32 count, u32 kind, OUT(u32, gates)) {
  SEEK(queries), SEEK(gates);
  u64 at = (u64)(count - 1) * thread_id() / block_threads();
  u64 later = (u64)(count - 1) * (thread_id() + 1) / block_threads();
  Key own = ordered(queries[at], kind);
  Key next = ordered(queries[lesser(at + 1, later)], kind);
  Key last = ordered(queries[later], kind);
  bool rises = own <= next && next <= last;
  if (thread_id() == 0) gates[0] = 1, gates[1] = 0;
  block_barrier();
  if (!rises) fetch_min(gates, 0U), fetch_or(gates + 1, 1U);
}

// Lowers `first` to the rank of the first key that is above the next one.
KERNEL find_descent(IN(Key, keys), u32 pairs, u32 kind, OUT(u32, first)) {
  SEEK(keys), SEEK(first);
  FOR_GRID (i, pairs) {
    if (ordered(keys[i], kind) <= ordered(keys[i + 1], kind)) continue;
    fetch_min(first, (u32)i);
    return;
  }
}
