// The keys, values and queries of a case, and the oracle's ranks for them. A Dataset keeps what
// the previous case used, so cases in a row that share data make it once.
#pragma once

#include "harness/data/spec.h"
#include "harness/data/stand_ins.h"
#include "harness/formats/array.h"

typedef struct {
  u64 batches;  // to generate; a file gives one
  bool ranges;
  u64 span;          // the keys in a generated range, or 0 for two independent ends
  StandIn stand_in;  // ranges have their own
} QuerySpec;

// The pairs of a map. harness/workloads/model.h makes them.
typedef struct {
  Array keys;    // the distinct ones
  Array values;  // the last of each
  bool borrows;  // no key repeats, so those are the dataset's own arrays
  // The same pairs: a random `loaded` of them, sorted, and then the rest, shuffled.
  Array given_keys;
  Array given_values;
  u64 loaded;
} Model;

// A result of array_hash, with its arguments.
typedef struct {
  Array array;
  u64 before;
  u64 after;
} Hashed;

typedef struct {
  DataSpec spec;
  QuerySpec query_spec;
  bool given;  // the caller has set the keys, values, queries, ends and batch
  bool has_keys;
  bool is_whole_file;  // the keys are all of a file's, and no others
  bool has_queries;
  Array keys;  // sorted, within each row
  // With several rows, where each starts among the keys and in a batch, and last the total.
  Array key_offsets;
  Array query_offsets;
  Array values;
  Array queries;  // all the batches
  Array ends;     // for ranges
  Array marks;    // of a file's queries, as stand_ins_choose leaves them
  u64 batch;      // of all the rows
  Array lower;    // the lower bound of each query
  Array upper;    // the upper bound of each query, or of each end
  Model model;
  u64 keys_hash;
  Hashed values_hash;
  Hashed queries_hash;
} Dataset;

// The name of the i-th way to generate values, or NULL past the last.
const char *value_pattern_name(size_t i);

// Whether dataset_keys would keep the keys and values as they are.
bool dataset_has_keys(const Dataset *data, DataSpec spec);

// Call dataset_keys first for each case, and dataset_queries before either of the ranks.
Status dataset_keys(Dataset *data, DataSpec spec);
Status dataset_values(Dataset *data);

// The values at another width than the keys', in an array that the caller frees.
Status dataset_values_in(const Dataset *data, u32 width, Array *values);
Status dataset_queries(Dataset *data, QuerySpec spec);
Status dataset_lower(Dataset *data);
Status dataset_upper(Dataset *data);

// As array_hash. It remembers the result for the dataset's own values and queries.
u64 dataset_hash(Dataset *data, Array array, u64 hash);

void dataset_drop_model(Dataset *data);
void dataset_drop_queries(Dataset *data);
void dataset_free(Dataset *data);
