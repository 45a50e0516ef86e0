// A group's fine marks (see layout.h): a byte of each line's last key, and then how far those keys
// were shifted down. Bytes are compared round a circle, so the bits above them are not needed.
#pragma once

#include "kernels/guide/marks.cuh"

// The lines that share a mark span at most this much of the 128 that a circle can put in order.
// The rest is for queries just outside them.
enum { FINE_SPAN = 96 };

DEVICE uint4 fine_marks_for(uint4 marks, const Key ends[GROUP_LINES - 1]) {
  Key start = ends[0];
  Key widest = 0;
  FOR_EACH (i, GROUP_LINES - 2) {
    if (byte_at(marks, i + 1) != byte_at(marks, i)) start = ends[i + 1];
    widest = max(widest, ends[i + 1] - start);
  }
  u32 shift = 0;
  while (widest >> shift > FINE_SPAN) shift++;
  u32 bytes[GROUP_LINES];
  FOR_EACH (i, GROUP_LINES - 1) bytes[i] = (u32)(ends[i] >> shift) & 0xff;
  bytes[GROUP_LINES - 1] = shift;
  return pack_bytes(bytes);
}

// A bit for each line whose fine mark lies in the half circle that ends just below the query.
DEVICE u32 fine_marks_passed(uint4 fine, Key query) {
  const u32 tops = 0x80808080;
  u32 own = (((u32)(query >> byte_at(fine, GROUP_LINES - 1)) - 1) & 0xff) * 0x01010101;
  u32 words[] = {fine.x, fine.y, fine.z, fine.w};
  u32 passed = 0;
  FOR_EACH (i, 4) {
    // Four subtractions at once, with no borrow between bytes. The product gathers their signs.
    u32 not_negative = (((own | tops) - (words[i] & ~tops)) ^ own ^ words[i]) & tops;
    passed |= not_negative * 0x00204081 >> 28 << i * 4;
  }
  return passed;
}

// How many of the `tied` lines from `line` on lie before the query. That is only a guess.
DEVICE u32 tied_lines_passed(uint4 fine, u32 tied, Key query, u32 line) {
  return min(trailing_zeros(~(fine_marks_passed(fine, query) >> line % GROUP_LINES)), tied);
}

// Moves each query past those lines, and returns a bit for each that moved.
DEVICE u32 break_ties(GLOBAL const uint4 *fine, const u32 tied[PER_THREAD],
                      const Key query[PER_THREAD], u32 line[PER_THREAD]) {
  // Reading first lets the reads overlap. A query with no tie reads what another must read.
  u32 wanted = ~0U;
  FOR_EACH (i, PER_THREAD) wanted = tied[i] ? line[i] : wanted;
  if (wanted == ~0U) return 0;
  uint4 own[PER_THREAD];
  FOR_EACH (i, PER_THREAD) own[i] = fine[(tied[i] ? line[i] : wanted) / GROUP_LINES];
  u32 moved = 0;
  FOR_EACH (i, PER_THREAD) {
    u32 further = tied_lines_passed(own[i], tied[i], query[i], line[i]);
    line[i] += further;
    if (further) moved |= 1U << i;
  }
  return moved;
}
