// A call that may not wait for the device cannot look at its queries on the host. So it enqueues
// several routes, behind a kernel that looks at them and writes a word for each route: its gate.
// The kernels of a route whose gate is 0 leave at once. Every route is right on any batch.
#ifndef KERNELS_BLOCKS_GATE_H
#define KERNELS_BLOCKS_GATE_H

#include "kernels/device/dialect.h"

// With no gate, a kernel runs.
#define LEAVE_IF_SHUT(gate) \
  SEEK(gate);               \
  if ((gate) && *(gate) == 0) return

#endif
