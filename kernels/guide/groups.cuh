// Turns each query's group into its line, by the marks of level 1 (see layout.h).
//
// Both functions return a doubt, which is a bit, for each query whose answer may lie before that
// line. `before` is the key before the samples.
#pragma once

#include "kernels/guide/fine_marks.cuh"
#include "kernels/guide/lines.cuh"

DEVICE GLOBAL const uint4 *fine_marks_of(GLOBAL const Key *level, GuideLayout guide) {
  return (GLOBAL const uint4 *)(level + (u64)fine_start(guide, 1) * LINE_KEYS);
}

// The lines after those passed that fine marks can tell apart.
DEVICE u32 lines_tied(uint4 marks, Key below, Key query, u32 passed) {
  u32 reached = lines_reached(marks, below, query);
  return has_fine_marks(marks) ? reached - passed : 0;
}

// Shared memory is cheap to read again, so even keys pay nothing for the ties of others.
DEVICE u32 staged_groups_to_lines(SHARED const uint4 *marks, SHARED const Key *before,
                                  GLOBAL const uint4 *fine, const Key query[PER_THREAD],
                                  u32 line[PER_THREAD]) {
  uint4 any = {0, 0, 0, 0};
  FOR_EACH (i, PER_THREAD) {
    uint4 own = marks[line[i]];
    any.w |= own.w;
    line[i] = line[i] * GROUP_LINES + lines_passed(own, before[line[i]], query[i]);
  }
  if (!has_fine_marks(any)) return 0;
  u32 tied[PER_THREAD];
  FOR_EACH (i, PER_THREAD) {
    u32 group = line[i] / GROUP_LINES;
    tied[i] = lines_tied(marks[group], before[group], query[i], line[i] % GROUP_LINES);
  }
  return break_ties(fine, tied, query, line);
}

// A scattered read takes L1 as long when it hits as when it misses, so this makes each one once.
// Tiers of floats that are out of order can lead a query to a group that starts after it.
DEVICE u32 group_to_line(GLOBAL const uint4 *marks, GLOBAL const Key *before,
                         GLOBAL const uint4 *fine, u32 kind, Key query, u32 *line) {
  u32 group = *line;
  uint4 own = marks[group];
  Key below = before[group];
  u32 passed = lines_passed(own, below, query);
  u32 tied = lines_tied(own, below, query, passed);
  u32 further = tied ? tied_lines_passed(fine[group], tied, query, passed) : 0;
  *line = group * GROUP_LINES + passed + further;
  return further || (kind == KIND_FLOAT && query <= below);
}
