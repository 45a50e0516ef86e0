// The kernels of bisect.h.
#pragma once

#include "kernels/bisect/guess.cuh"
#include "kernels/blocks/gallop.h"
#include "kernels/blocks/gate.h"
#include "kernels/blocks/key_limit.h"
#include "kernels/blocks/steps.h"
#include "kernels/blocks/stream.h"
#include "kernels/blocks/team.h"

DEVICE u32 bisect(GLOBAL const Key *keys, u32 length, const u32 kind, Key sought) {
  Key limit = limit_of(sought, kind);
  u32 rank = 0;
  for (; length; length /= 2) {
    u32 probe = rank + (length - length / 2);
    rank = is_under_limit(keys[probe - 1], limit, kind) ? probe : rank;
  }
  return rank;
}

// Searches the keys between two samples, which are still ordered.
DEVICE u32 search_between(GLOBAL const Key *keys, u32 n, const u32 kind, Key sought, bool may_guess,
                          Interval in) {
  u32 end = in.first + in.length;
  if (may_guess && in.length >= FEWEST_GUESSED_KEYS) {
    in.below = bits_of(in.below, kind);
    in.above = bits_of(in.above, kind);
    in = narrow_by_guesses(keys, kind, sought, in);
  }
  u32 rank = in.first + bisect(keys + in.first, in.length, kind, sought);
  // Among floats that are out of order, the search of the samples can stop short.
  return kind == KIND_FLOAT && rank == end ? gallop_on(keys, n, kind, rank, sought) : rank;
}

// Neighbours in the batch that lie between the same two samples share most of a bisection's reads,
// and guesses would only add to those. The first thread of a warp decides, so that it stays whole.
DEVICE bool is_scattered(Interval in, Key neighbour) {
  return team_get((u32)(neighbour - in.below > in.above - in.below), 0, LANES);
}

// A thread's queries step together, so that their reads are in flight together.
DEVICE void bisect_several(GLOBAL const Key *keys, u32 n, u32 kind, const Key query[PER_THREAD],
                           u32 rank[PER_THREAD]) {
  FOR_EACH (i, PER_THREAD) rank[i] = 0;
  for (u32 length = n; length; length /= 2) {
    u32 step = length - length / 2;
    Key key[PER_THREAD];
    FOR_EACH (i, PER_THREAD) key[i] = (keys + step - 1)[rank[i]];
    ORDER_ALL(key, PER_THREAD, kind)
    FOR_EACH (i, PER_THREAD) rank[i] += key[i] < query[i] ? step : 0;
  }
}

// A team of `size` threads cuts the range into size + 1 parts with each read. It makes more reads
// than a bisection, but fewer of them wait for one another.
DEVICE u32 search_as_team(GLOBAL const Key *keys, u32 n, u32 kind, u32 size, Key sought) {
  u32 rank = 0;
  for (u32 length = n, end = n; length;) {
    length /= size + 1;
    u64 probe = rank + ((thread_id() & (size - 1)) + 1) * ((u64)length + 1) - 1;
    rank += (length + 1) * team_streak(probe < end && ordered(keys[probe], kind) < sought, size);
    end = (u32)lesser(end, (u64)rank + length);
  }
  return rank;
}

// Each query has a thread. Its first steps are among samples, the last of every `stride` keys,
// which the block stages after one spare key.
KERNEL bisect_each(IN(Key, keys), u32 n, u32 kind, u32 upper, u32 wide, IN(Key, queries), u32 count,
                   OUT(u32, answers), IN(u32, gate), u32 stride, Steps steps WITH_SHARED) {
  if (is_shut(gate)) return;
  USE_SHARED(Key, samples);
  u32 last = n / stride;
  FOR_BLOCK (i, last + 1) samples[i] = i ? ordered(keys[i * stride - 1], kind) : 0;
  block_barrier();
  FOR_GRID (i, round_up(count, LANES)) {
    // Only one query is in flight. With more, their lines would leave the cache between two probes.
    Key sought[PER_THREAD] = {ordered(LOAD_ONCE(queries + lesser(i, count - 1)), kind) + upper};
    u32 passed[PER_THREAD];
    step_down(samples, 0, steps, sought, passed);
    u32 first = *passed * stride;
    Interval in = {first, min(stride - 1, n - first), 0, 0};
    bool guess = stride > FEWEST_GUESSED_KEYS;
    if (guess) {
      in.below = samples[*passed];
      in.above = samples[min(*passed + 1, last)];
      guess = is_scattered(in, ordered(queries[lesser(i ^ 1, count - 1)], kind));
    }
    u32 rank = kind == KIND_UNSIGNED ? search_between(keys, n, KIND_UNSIGNED, *sought, guess, in)
               : kind == KIND_SIGNED ? search_between(keys, n, KIND_SIGNED, *sought, guess, in)
                                     : search_between(keys, n, KIND_FLOAT, *sought, guess, in);
    if (i < count) store_rank(answers, wide, i, *sought < upper ? n : rank);
  }
}

// Each query has a team of 2^team_bits threads.
KERNEL search_in_teams(IN(Key, keys), u32 n, u32 kind, u32 upper, u32 wide, IN(Key, queries),
                       u32 count, OUT(u32, answers), IN(u32, gate), u32 team_bits) {
  if (is_shut(gate)) return;
  FOR_GRID (member, round_up((u64)count << team_bits, LANES)) {
    u64 i = member >> team_bits;
    Key sought = ordered(queries[lesser(i, count - 1)], kind) + upper;
    u32 rank = search_as_team(keys, n, kind, 1U << team_bits, sought);
    if (i < count && member == i << team_bits)
      store_rank(answers, wide, i, sought < upper ? n : rank);
  }
}
