// For the library's tests: a device, and a table whose answers are known in closed form.
#pragma once

#include "kernels/device/backend.h"
#include "kernels/lib/rungs.h"
#include "tools/testing_device.h"

extern rungs_device *library;

int fixture_open(void **state);
int fixture_close(void **state);

// Tells the library that its device is tiny, so that sizes a test can afford are large for it.
int fixture_open_tiny(void **state);

Buffer fixture_buffer(rungs_array array);

// An array that starts `skip` bytes into an allocation, ends with it, and lasts until
// testing_free_buffers.
rungs_array fixture_array(size_t skip, size_t bytes);

// Key i is 10 + 3 (i / 2), so every key comes twice, and its value is i.
rungs_table fixture_table(rungs_type type, u32 n, unsigned flags);

// Queries from below the keys to above them, of the table's type.
typedef struct {
  u32 n;
  u32 count;
  enum {
    SHUFFLED,
    SORTED,
    NARROW,  // shuffled, in a hundred neighbouring numbers
    DESCENDING,
    JITTERED,      // sorted, and then each moved by up to 200
    STRAYING,      // sorted, but for one in 101
    PART_SORTED,   // sorted, but for the last quarter
    DECEIVING,     // sorted around every 128th query, and shuffled between
    HALF_NARROW,   // every other one is narrow, so one bucket has half of them
    THIRD_NARROW,  // every third one is narrow
    STEEP,         // sorted for a quarter, and then narrow but for one in seven
    IN_RUNS,       // rising runs of 128 neighbouring numbers, at random places
    ORDERS,
  } order;
} Asked;
u64 fixture_query(Asked asked, u32 i);
rungs_array fixture_queries(rungs_type type, Asked asked);

// How many of the `n` keys are below `query`.
u64 fixture_rank(u32 n, u64 query);

// Waits, and copies an array of unsigned numbers to memory that the caller frees.
u64 *fixture_read(rungs_array array, size_t width);

// Requires the lower bounds of the queries plus `above`.
void fixture_expect_ranks(rungs_array ranks, size_t width, Asked asked, u64 above);

// A bit for each gate that the last call opened, given scratch that starts an allocation.
u32 fixture_gates(rungs_array scratch);

// Requires RUNGS_BAD_ARGUMENT, and a message that names the cause.
void fixture_refused(rungs_status status, const char *cause);
