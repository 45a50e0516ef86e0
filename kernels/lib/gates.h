// The ways to answer a batch, and the gates (kernels/blocks/gate.h) by which look_at_batch chooses
// among them, as words at the start of scratch.
#pragma once

#include "kernels/device/types.h"

// Each can do all that the one before it can.
typedef enum { ROUTE_PLAIN, ROUTE_DIRECT, ROUTE_SPLIT } Way;

// What a call has enqueued.
typedef struct {
  u32 way;  // the most that it can do
  u32 indexed;
  u32 builds_for_crowds;  // it has so many queries that a build pays even if they crowd together
  u32 split_needs_guide;
  u32 split_crowds;  // its split is quick even on queries that crowd together
  u32 is_short;      // it has so few bounds that a few full buckets would make a split a loss
} Choices;

enum {
  GATE_WINDOWS,  // the tiles that have a window are answered there
  GATE_REST,     // each other query is answered by itself
  GATE_GUIDE,    // with the guide, which a call without an index then builds
  GATE_SPLIT,    // or else the whole batch is split
  GATE_PLAIN,    // or else, with no index, all bisected by a kernel that does nothing else
  GATE_BYTES = 128,
};

// look_at_batch keeps LOOK_PARTS keys and a few counts in shared memory.
enum { LOOK_PARTS = 64, LOOK_BYTES = 1024 };
