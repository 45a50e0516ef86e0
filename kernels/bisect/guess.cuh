// Shortens a long bisection by guessing where the query lies on the line between two keys.
//
// The last dozen steps of a bisection of many keys each wait for memory, and on even keys two or
// three guesses do their work. On uneven keys a guess is a wasted read. So a query guesses only if
// its last two steps each halved the range of the keys as well as their number.
#pragma once

#include "kernels/blocks/key_limit.h"

enum {
  // Above this many keys, the batch's bisections share their reads in cache.
  MOST_GUESSED_KEYS = 1 << 14,
  // Among fewer, even random keys are too lumpy to pass the test.
  FEWEST_GUESSED_KEYS = 1 << 11,
  // A step must come within this part of half the range.
  HALVING_TOLERANCE = 32,
  GUESSES = 4,
};

// A query's bound is among the `length` keys from `first`, or just after them. The keys on either
// side only steer the guesses, so wrong ones cost nothing but time.
typedef struct {
  u32 first;
  u32 length;
  Key below;  // as the caller's bits
  Key above;
} Interval;

DEVICE Key range_of(Interval in, const u32 kind) {
  return ordered(in.above, kind) - ordered(in.below, kind);
}

// Reads the key at `offset`, and keeps the side of it that holds the bound.
DEVICE Interval cut_at(GLOBAL const Key *keys, const u32 kind, Key limit, Interval in, u32 offset) {
  Key key = keys[in.first + offset];
  Interval before = {in.first, offset, in.below, key};
  Interval after = {in.first + offset + 1, in.length - offset - 1, key, in.above};
  return is_under_limit(key, limit, kind) ? after : before;
}

// An offset near the bound. It errs by `margin` towards the middle, so that the bound is likely to
// be on its shorter side.
DEVICE u32 guess_within(Interval in, const u32 kind, Key sought, u32 margin) {
  float part = divide_fast((float)(sought - ordered(in.below, kind)), (float)range_of(in, kind));
  u32 guess = min((u32)(fmin(part, 1.0F) * (float)in.length), in.length - 1);
  u32 middle = in.length / 2;
  return guess < middle ? min(guess + margin, middle) : max(guess, middle + margin) - margin;
}

// Narrows an interval of at least FEWEST_GUESSED_KEYS, to a few keys if they are even.
DEVICE Interval narrow_by_guesses(GLOBAL const Key *keys, const u32 kind, Key sought, Interval in) {
  Key limit = limit_of(sought, kind);
  while (in.length > MOST_GUESSED_KEYS) in = cut_at(keys, kind, limit, in, in.length / 2);
  bool even = true;
  FOR_EACH (i, 2) {
    Key half_range = range_of(in, kind) / 2;
    Key slack = half_range / HALVING_TOLERANCE;
    in = cut_at(keys, kind, limit, in, in.length / 2);
    even &= range_of(in, kind) - (half_range - slack) < 2 * slack;
  }
  // The threads that do not guess bisect meanwhile, or a warp would do one and then the other.
  FOR_EACH (i, GUESSES) {
    if (!in.length) break;
    // The margin grows while guesses keep falling short, as they do in a run of equal keys.
    u32 margin = (in.length >> (12 - 3 * i)) + i;
    u32 offset = even ? guess_within(in, kind, sought, margin) : in.length / 2;
    in = cut_at(keys, kind, limit, in, offset);
  }
  return in;
}
