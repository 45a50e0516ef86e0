// The gates (gate.h) that look_at_batch sets, as words at the start of scratch.
#ifndef KERNELS_LIB_GATES_LAYOUT_H
#define KERNELS_LIB_GATES_LAYOUT_H

enum {
  GATE_SORTED,
  GATE_UNSORTED,
  GATE_NARROW,  // unsorted, and crowding into a small part of the keys
  GATE_WIDE,    // unsorted, and not narrow
  GATE_FALLS,   // these two are counts that the others come from
  GATE_PAIRS,
  GATE_BYTES = 128,
};

#endif
