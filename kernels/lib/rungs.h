// Rungs: exact ordered search over a sorted array in device memory, on CUDA or OpenCL.
//
// The library works in the caller's context and on the caller's queue: a cudaStream_t, or an
// in-order cl_command_queue. Builds, queries and rungs_search only enqueue work. Queries and
// rungs_search allocate nothing, so they can be captured in a CUDA graph. Any number of threads
// and queues may use one device and one index at once, each batch with its own scratch.
//
// Floating keys are in NumPy's order: -0.0 equals 0.0, and NaNs are equal and last. No key is
// reserved. There may be up to 2^32 - 1 keys, and as many queries in a batch.
#ifndef RUNGS_H
#define RUNGS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RUNGS_VERSION "1.0.0"

// The version of the library that is linked.
const char *rungs_version(void);

typedef enum {
  RUNGS_OK,
  RUNGS_BAD_ARGUMENT,
  RUNGS_NOT_SORTED,
  RUNGS_NO_MEMORY,
  RUNGS_DEVICE_FAILED,
} rungs_status;

// What went wrong in this thread's latest call that failed, as one line.
const char *rungs_message(void);

typedef enum { RUNGS_U32, RUNGS_U64, RUNGS_I32, RUNGS_I64, RUNGS_F32, RUNGS_F64 } rungs_type;

// Device memory. It need only be aligned to its element's size. All zero is no array.
// An array that a call writes may not overlap another that the call uses.
typedef struct {
  void *memory;   // a CUDA device pointer, or a cl_mem (over host memory, aligned to 16)
  size_t offset;  // in bytes
  size_t bytes;
} rungs_array;

// The library's kernels, loaded on one device. With CUDA that is the current device, and its
// context must be current in every later call. Close it after its indexes and their work.
typedef struct rungs_device rungs_device;
rungs_status rungs_open_cuda(rungs_device **device);
rungs_status rungs_open_opencl(void *context, void *device_id, rungs_device **device);
void rungs_close(rungs_device *device);

enum {
  RUNGS_WITH_SUMS = 1,  // rungs_table: the index serves rungs_range_sum too
  RUNGS_RANKS_64 = 2,   // rungs_batch: ranks and counts are uint64_t, not uint32_t
  RUNGS_SORTED = 4,     // rungs_batch: the queries rise. If they do not, it costs only time
  RUNGS_UPPER = 8,      // rungs_batch, for rungs_search alone: give upper bounds
};

typedef struct {
  rungs_type type;
  rungs_array keys;    // sorted; repeats are fine
  rungs_array values;  // optional: for each key, an unsigned number of its width
  unsigned flags;
} rungs_table;

// Reads every key and waits. RUNGS_NOT_SORTED's message names the first pair that is out of order.
// Unsorted keys give wrong answers elsewhere, but no access outside the arrays.
rungs_status rungs_check_sorted(const rungs_device *device, void *queue, const rungs_table *table);

// An index refers to the table's arrays, which must stay as they are while it is used. It lives
// in `memory`, of rungs_index_bytes or more, or if that is no array in an allocation of its own.
// Another queue may use it once this queue's work is done.
typedef struct rungs_index rungs_index;
size_t rungs_index_bytes(const rungs_device *device, rungs_type type, size_t keys, unsigned flags);
rungs_status rungs_build(const rungs_device *device, void *queue, const rungs_table *table,
                         rungs_array memory, rungs_index **index);
void rungs_free(rungs_index *index);

typedef struct {
  void *queue;
  rungs_array queries;  // of the table's type
  rungs_array scratch;  // optional. With less than the size below, a slower route may run
  unsigned flags;
} rungs_batch;

// The scratch that lets a batch take its quickest route, for any query. It is under 1.5 GB.
size_t rungs_scratch_bytes(const rungs_device *device, rungs_type type, size_t keys,
                           size_t queries);

// How many keys are below each query, or not above it: NumPy's searchsorted left and right.
rungs_status rungs_lower_bound(const rungs_index *index, const rungs_batch *batch,
                               rungs_array ranks);
rungs_status rungs_upper_bound(const rungs_index *index, const rungs_batch *batch,
                               rungs_array ranks);

// The value of the first key equal to each query and a byte of 1 in `found`, or 0 in both.
rungs_status rungs_find(const rungs_index *index, const rungs_batch *batch, rungs_array values,
                        rungs_array found);

// Ranges run from each query to its element of `ends`, both included. A reversed one is empty.
// Sums are uint64_t, modulo 2^64.
rungs_status rungs_range_count(const rungs_index *index, const rungs_batch *batch, rungs_array ends,
                               rungs_array counts);
rungs_status rungs_range_sum(const rungs_index *index, const rungs_batch *batch, rungs_array ends,
                             rungs_array sums);

// Bounds in one call, in place of thrust::lower_bound. It builds an index in the batch's scratch
// if that pays.
size_t rungs_search_scratch_bytes(const rungs_device *device, rungs_type type, size_t keys,
                                  size_t queries);
rungs_status rungs_search(const rungs_device *device, const rungs_table *table,
                          const rungs_batch *batch, rungs_array ranks);

#ifdef __cplusplus
}
#endif

#endif
