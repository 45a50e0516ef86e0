// Rungs: exact ordered search in device memory, on CUDA or OpenCL: an index over a sorted array,
// and a map that takes updates.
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

#define RUNGS_VERSION "1.2.0"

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

typedef enum {
  RUNGS_U32,
  RUNGS_U64,
  RUNGS_I32,
  RUNGS_I64,
  RUNGS_F32,
  RUNGS_F64,
  // The narrow types. There are no sums, packed indexes, views or maps of these.
  RUNGS_U8,
  RUNGS_U16,
  RUNGS_I8,
  RUNGS_I16,
  RUNGS_F16,
  RUNGS_BF16,
} rungs_type;

// Device memory. It need only be aligned to its element's size. All zero is no array.
// An array that a call writes may not overlap another that the call uses.
typedef struct {
  void *memory;   // a CUDA device pointer, or a cl_mem (over host memory, aligned to 16)
  size_t offset;  // in bytes
  size_t bytes;
} rungs_array;

// The library's kernels, loaded on one device. With CUDA that is the current device, and its
// context must be current in every later call. Close it after its indexes, its maps and their work.
typedef struct rungs_device rungs_device;
rungs_status rungs_open_cuda(rungs_device **device);
rungs_status rungs_open_opencl(void *context, void *device_id, rungs_device **device);
void rungs_close(rungs_device *device);

enum {
  RUNGS_WITH_SUMS = 1,  // rungs_table: the index serves rungs_range_sum too
  RUNGS_RANKS_64 = 2,   // rungs_batch: ranks and counts are uint64_t, not uint32_t
  RUNGS_SORTED = 4,     // rungs_batch: the queries are about in order. If not, it costs only time
  RUNGS_UPPER = 8,      // rungs_batch, for rungs_search and rungs_search_rows: give upper bounds
  // rungs_table, for an index without sums: the values are uint32_t or uint64_t, whatever the keys
  // are.
  RUNGS_VALUES_32 = 256,
  RUNGS_VALUES_64 = 512,
};

typedef struct {
  rungs_type type;
  rungs_array keys;    // sorted; repeats are fine
  rungs_array values;  // optional: for each key, an unsigned number, by default of its width
  unsigned flags;
} rungs_table;

// Reads every key and waits. RUNGS_NOT_SORTED's message names the first pair that is out of order.
// Unsorted keys give wrong answers elsewhere, but no access outside the arrays. Among unsorted
// floats, a rank from rungs_lower_bound, rungs_upper_bound, rungs_search or rungs_search_rows
// still lies between a key that is before the query and one that is not.
rungs_status rungs_check_sorted(const rungs_device *device, void *queue, const rungs_table *table);

// An index refers to the table's arrays, which must stay as they are while it is used. It lives
// in `memory`, of rungs_index_bytes or more, or if that is no array in an allocation of its own.
// That size also suits fewer keys. Another queue may use it once this queue's work is done.
typedef struct rungs_index rungs_index;
size_t rungs_index_bytes(const rungs_device *device, rungs_type type, size_t keys, unsigned flags);
rungs_status rungs_build(const rungs_device *device, void *queue, const rungs_table *table,
                         rungs_array memory, rungs_index **index);
void rungs_free(rungs_index *index);

// A packed index holds its own copy of the table, with the keys in fewer bits, so the caller may
// free the table's arrays. It serves every query of an index. Its size depends on the keys, so both
// of these read them and wait. Unsorted keys are refused with RUNGS_NOT_SORTED.
rungs_status rungs_packed_bytes(const rungs_device *device, void *queue, const rungs_table *table,
                                size_t *bytes);
rungs_status rungs_pack(const rungs_device *device, void *queue, const rungs_table *table,
                        rungs_array memory, rungs_index **index);

// Its keys, and the device memory that it lives in.
size_t rungs_index_size(const rungs_index *index);
size_t rungs_index_memory(const rungs_index *index);

// These read a packed index, and only enqueue. Either zero comes back as 0.0, and every NaN as the
// same one. The first gives the key at each rank, or 0 for a rank beyond the keys; its only flag is
// RUNGS_RANKS_64. The second writes all the keys in order, and their values unless that is no
// array.
rungs_status rungs_packed_keys_at(const rungs_index *index, void *queue, rungs_array ranks,
                                  unsigned flags, rungs_array keys);
rungs_status rungs_unpack(const rungs_index *index, void *queue, rungs_array keys,
                          rungs_array values);

typedef struct {
  void *queue;
  rungs_array queries;  // of the table's type
  rungs_array scratch;  // optional. With less than the size below, a slower route may run
  unsigned flags;
} rungs_batch;

// The scratch that lets a batch take its quickest route, for any query. It is under 1.5 GB.
size_t rungs_scratch_bytes(const rungs_device *device, rungs_type type, size_t keys,
                           size_t queries);

// The same for one use, which needs less: about 2.5 bytes a query for bounds or finds whose answers
// are as wide as their keys. With no flag, the use is bounds from an index, with 32-bit ranks.
// rungs_lower_bound_contains needs what bounds do.
enum {
  RUNGS_FOR_FIND = 16,  // with the table's RUNGS_VALUES_32 or RUNGS_VALUES_64, if it has one
  RUNGS_FOR_RANGES = 32,
  RUNGS_FOR_PACKED = 64,   // the index is a packed one
  RUNGS_FOR_SEARCH = 128,  // bounds from rungs_search
  RUNGS_FOR_CONTAINS = 1024,
};
size_t rungs_scratch_bytes_for(const rungs_device *device, rungs_type type, size_t keys,
                               size_t queries, unsigned flags);

// How many keys are below each query, or not above it: NumPy's searchsorted left and right.
rungs_status rungs_lower_bound(const rungs_index *index, const rungs_batch *batch,
                               rungs_array ranks);
rungs_status rungs_upper_bound(const rungs_index *index, const rungs_batch *batch,
                               rungs_array ranks);

// The value of the first key equal to each query and a byte of 1 in `found`, or 0 in both.
rungs_status rungs_find(const rungs_index *index, const rungs_batch *batch, rungs_array values,
                        rungs_array found);

// A byte of 1 in `found` for each query that equals a key, and otherwise 0. They need no values.
// The second gives each query's lower bound too, which for a hit is the place of the first equal
// key.
rungs_status rungs_contains(const rungs_index *index, const rungs_batch *batch, rungs_array found);
rungs_status rungs_lower_bound_contains(const rungs_index *index, const rungs_batch *batch,
                                        rungs_array ranks, rungs_array found);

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

// Cuts a table's keys and a batch's queries into the same number of rows. An array with no offsets
// is cut into equal parts. Otherwise there are count + 1 of them, on the device, and row i is from
// offsets[i] up to offsets[i + 1]. They start at 0, never fall, and end at the array's length.
enum { RUNGS_OFFSETS_64 = 16 };  // rungs_rows: offsets are 64-bit integers, not uint32_t
typedef struct {
  size_t count;
  rungs_array key_offsets;
  rungs_array query_offsets;
  unsigned flags;
} rungs_rows;

// As rungs_search, but each query is searched among the keys of its own row, and its rank counts
// from that row's start. Only each row need be sorted. Wrong offsets give wrong answers, but no
// access outside the arrays. The scratch is for all the keys and queries, and only long equal rows
// want any.
size_t rungs_rows_scratch_bytes(const rungs_device *device, rungs_type type, size_t rows,
                                size_t keys, size_t queries);
rungs_status rungs_search_rows(const rungs_device *device, const rungs_table *table,
                               const rungs_rows *rows, const rungs_batch *batch, rungs_array ranks);

// Reads every offset and key, and waits. RUNGS_BAD_ARGUMENT's message names the first bad offset,
// and RUNGS_NOT_SORTED's the first pair in a row that is out of order.
rungs_status rungs_check_rows(const rungs_device *device, const rungs_table *table,
                              const rungs_rows *rows, const rungs_batch *batch);

// What a kernel of your own needs to search an index, as rungs_view.h describes. An OpenCL kernel
// is also given the `memory` of the two arrays. The index of no keys has no array of them.
struct rungs_view;
rungs_status rungs_index_view(const rungs_index *index, struct rungs_view *view);
rungs_status rungs_index_arrays(const rungs_index *index, rungs_array *keys, rungs_array *memory);

// An ordered map from distinct keys to unsigned values of their width, in memory of its own.
//
// The calls that change it wait for their work, and may allocate. After RUNGS_NO_MEMORY or
// RUNGS_BAD_ARGUMENT it is as it was; after RUNGS_DEVICE_FAILED it can only be freed. No other work
// may use a map while it changes, and a change outdates any CUDA graph that has captured it.
typedef struct rungs_map rungs_map;

// Copies the table, which needs values unless it is empty. Its keys may be in any order, and sorted
// ones are the quickest. Of equal keys, here and in an insert, the last wins. Every map serves
// rungs_map_range_sum, with or without RUNGS_WITH_SUMS.
rungs_status rungs_map_create(const rungs_device *device, void *queue, const rungs_table *table,
                              rungs_map **map);

// The same, with all the map's device memory from the caller. The map copies the allocator, and
// calls it on the thread that creates, changes or frees the map.
typedef struct {
  // Gives a CUDA pointer aligned to 128 or a cl_mem, which `queue` may use from now on, or NULL.
  void *(*allocate)(void *context, size_t bytes, void *queue);
  // Takes it back. The map's changes are over by then, but it does not wait for any query.
  void (*release)(void *context, void *memory, size_t bytes);
  void *context;
} rungs_allocator;
rungs_status rungs_map_create_with(const rungs_device *device, void *queue,
                                   const rungs_table *table, const rungs_allocator *allocator,
                                   rungs_map **map);
void rungs_map_free(rungs_map *map);

// Its keys, and all the device memory that it has allocated. From 10^6 keys, that is at most 2.5
// times the bytes of its pairs, unless it has reserved more or lacked the room to shrink.
size_t rungs_map_size(const rungs_map *map);
size_t rungs_map_bytes(const rungs_map *map);

// Grows it now, so that no insert has to before this many more keys have been given to them.
// An erase that shrinks the map undoes this.
rungs_status rungs_map_reserve(rungs_map *map, void *queue, size_t keys);

// The batch's queries are the keys, and its scratch is not used. An insert overwrites the value of
// a key that is present. An erase ignores one that is absent.
rungs_status rungs_map_insert(rungs_map *map, const rungs_batch *batch, rungs_array values);
rungs_status rungs_map_erase(rungs_map *map, const rungs_batch *batch);

// These only enqueue, as an index's queries do. A large batch, except of ranges, is quicker with
// scratch. Bounds are ranks among the keys that the map holds.
size_t rungs_map_scratch_bytes(const rungs_map *map, size_t queries);
rungs_status rungs_map_find(const rungs_map *map, const rungs_batch *batch, rungs_array values,
                            rungs_array found);
rungs_status rungs_map_lower_bound(const rungs_map *map, const rungs_batch *batch,
                                   rungs_array ranks);
rungs_status rungs_map_upper_bound(const rungs_map *map, const rungs_batch *batch,
                                   rungs_array ranks);
rungs_status rungs_map_range_count(const rungs_map *map, const rungs_batch *batch, rungs_array ends,
                                   rungs_array counts);
rungs_status rungs_map_range_sum(const rungs_map *map, const rungs_batch *batch, rungs_array ends,
                                 rungs_array sums);

// The least key above each query, or the greatest below it, and a byte of 1 in `found`; or 0 in
// both. In the keys that a map gives, either zero comes back as 0.0 and every NaN as the same one.
rungs_status rungs_map_successor(const rungs_map *map, const rungs_batch *batch, rungs_array keys,
                                 rungs_array found);
rungs_status rungs_map_predecessor(const rungs_map *map, const rungs_batch *batch, rungs_array keys,
                                   rungs_array found);

// The same for the key at each rank. The batch's queries are the ranks: uint32_t, or uint64_t with
// RUNGS_RANKS_64. A rank of rungs_map_size or more is not found.
rungs_status rungs_map_keys_at(const rungs_map *map, const rungs_batch *batch, rungs_array keys,
                               rungs_array found);

// Writes its rungs_map_size keys in order, and their values unless that is no array. It waits.
rungs_status rungs_map_export(const rungs_map *map, void *queue, rungs_array keys,
                              rungs_array values);

#ifdef __cplusplus
}
#endif

#endif
