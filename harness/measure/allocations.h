// Owns a case's device memory, and notices writes where none should go. An input must keep its
// checksum. An output lies between two guard bands, which must keep their bytes. The first inputs
// can be held for the next case, which then need not upload them.
#pragma once

#include "harness/formats/array.h"
#include "kernels/device/device.h"

enum { MAX_ALLOCATIONS = 11 };

typedef struct {
  const char *name;  // for messages
  Buffer whole;
  Buffer used;
  bool is_input;
  // An input's source, its checksum as it was uploaded, and the time of that upload.
  Array from;
  u32 checksum;
  double seconds;
} Allocation;

// It starts as all zero but for the device.
typedef struct {
  Device *device;
  Allocation at[MAX_ALLOCATIONS];
  u32 count;   // of this case
  u32 held;    // those, and any after them that the case before left
  Buffer sum;  // where the device leaves a checksum
} Allocations;

// Uploads an array, `offset` elements into its allocation, and adds the time of that to `seconds`.
// If that very array is held in this place, it takes that upload and its time instead.
Status allocate_input(Allocations *all, const char *name, Array from, u32 offset, Buffer *to,
                      double *seconds);

// Allocates `to->bytes`, uncleared, starting `offset` bytes past an aligned address.
Status allocate_output(Allocations *all, const char *name, size_t offset, Buffer *to);

// STATUS_WRONG, with the array's name, if an input or a guard band has changed.
Status allocations_check(const Allocations *all);

// Ends a case, and frees all but the first `count`, whose sources must not change while they are
// held.
void allocations_hold(Allocations *all, u32 count);

void allocations_free(Allocations *all);
