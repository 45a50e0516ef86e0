// For guess_test.c: what the guesses leave of the keys between the first and the last.
#include "kernels/bisect/guess.cuh"

KERNEL narrow_each(IN(Key, keys), u32 n, u32 kind, u32 stride, OUT(u32, firsts),
                   OUT(u32, lengths)) {
  FOR_GRID (i, (n - 2) / stride) {
    Interval in = {1, n - 2, keys[0], keys[n - 1]};
    in = narrow_by_guesses(keys, kind, ordered(keys[1 + i * stride], kind), in);
    firsts[i] = in.first;
    lengths[i] = in.length;
  }
}
