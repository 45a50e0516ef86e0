#include "harness/data/dataset.h"

#include <inttypes.h>
#include <string.h>

#include "harness/base/notes.h"
#include "harness/data/distributions.h"
#include "harness/data/key_file.h"
#include "harness/data/oracle.h"
#include "harness/data/patterns.h"
#include "harness/data/random.h"
#include "harness/data/row_data.h"
#include "harness/data/sort.h"
#include "harness/formats/file.h"
#include "harness/formats/key_types.h"

#define ROWS_OF(data)                                                                             \
  (&(RowData){(data)->spec, (data)->batch, &(data)->keys, &(data)->key_offsets, &(data)->queries, \
              &(data)->query_offsets, &(data)->marks})

static const char *const value_patterns[] = {"random", "positions", NULL};

const char *value_pattern_name(size_t i) { return value_patterns[i]; }

static bool is_value_pattern(const char *name) {
  return strcmp(name, value_patterns[0]) == 0 || strcmp(name, value_patterns[1]) == 0;
}

u64 dataset_hash(Dataset *data, Array array, u64 hash) {
  bool values = array.data == data->values.data || array.data == data->model.given_values.data;
  // A caller that gives the data may change it.
  if (data->given || array.count == 0 || !(values || array.data == data->queries.data))
    return array_hash(array, hash);
  Hashed *last = values ? &data->values_hash : &data->queries_hash;
  if (last->array.data != array.data || last->array.count != array.count || last->before != hash)
    *last = (Hashed){array, hash, array_hash(array, hash)};
  return last->after;
}

void dataset_drop_model(Dataset *data) {
  Model *model = &data->model;
  if (model->given_values.data == data->values_hash.array.data) data->values_hash = (Hashed){0};
  if (!model->borrows) array_free(&model->keys), array_free(&model->values);
  array_free(&model->given_keys);
  array_free(&model->given_values);
  *model = (Model){0};
}

void dataset_drop_queries(Dataset *data) {
  data->has_queries = false;
  data->queries_hash = (Hashed){0};
  array_free(&data->queries);
  array_free(&data->query_offsets);
  array_free(&data->ends);
  array_free(&data->marks);
  array_free(&data->lower);
  array_free(&data->upper);
}

void dataset_free(Dataset *data) {
  dataset_drop_queries(data);
  dataset_drop_model(data);
  data->has_keys = false;
  data->values_hash = (Hashed){0};
  array_free(&data->keys);
  array_free(&data->key_offsets);
  array_free(&data->values);
}

static ReadRequest request_for(DataSpec spec, Array *numbers, Array *marks) {
  return (ReadRequest){
      spec.type,     1, numbers, .unit = spec.unit, .skips_missing = spec.skips_missing,
      .marks = marks};
}

static Status derive_keys(DataSpec spec, Array *keys) {
  Array original = {0};
  Array marks = {0};
  Status status = key_file_keys(spec.keys, request_for(spec, &original, &marks));
  if (status == STATUS_OK) rows_skip_missing(spec.keys, 1, &original, &(Array){0}, &marks);
  array_free(&marks);
  if (status == STATUS_OK && original.count == 0)
    status = FAIL(STATUS_INPUT, "%s has no keys to take a CDF from", spec.keys);
  if (status == STATUS_OK) status = keys_sort(spec.type, original, (Array){0});
  if (status == STATUS_OK)
    status = distribution_derive(spec.type, original,
                                 spec.n == WHOLE_FILE ? original.count : spec_total(spec, spec.n),
                                 spec.seed, keys);
  array_free(&original);
  return status;
}

static Status read_rows(Dataset *data, DataSpec spec, Array *marks) {
  ReadRequest request = request_for(spec, &data->keys, marks);
  bool is_file = false;
  if (is_distribution(spec.keys)) {
    TRY(distribution_draw(spec.keys, spec.type, spec.n, spec.seed, &data->keys));
  } else if (source_parse(spec.keys).derived) {
    TRY(derive_keys(spec, &data->keys));
  } else {
    TRY(key_file_keys(spec.keys, request));
    is_file = true;
  }
  if (!is_value_pattern(spec.values)) TRY(key_file_values(spec.values, request, &data->values));
  rows_skip_missing(spec.keys, 1, &data->keys, &data->values, marks);
  data->is_whole_file = is_file && (spec.n == WHOLE_FILE || spec.n == data->keys.count);
  return STATUS_OK;
}

static Status load_keys(Dataset *data, DataSpec spec) {
  if (spec.rows > 1 && is_distribution(spec.keys)) return row_data_draw_keys(ROWS_OF(data));
  Array marks = {0};
  Status status = read_rows(data, spec, &marks);
  array_free(&marks);
  TRY(status);
  if (spec.rows > 1) return row_data_cut_keys(ROWS_OF(data));
  if (!keys_are_sorted(spec.type, data->keys)) {
    note("%s is not sorted; ranks refer to its keys in sorted order", spec.keys);
    TRY(keys_sort(spec.type, data->keys, data->values));
  }
  if (spec.n == WHOLE_FILE || spec.n == data->keys.count) return STATUS_OK;
  if (spec.n > data->keys.count) {
    return FAIL(STATUS_INPUT, "--n asks for %" PRIu64 " keys, and %s holds %zu", spec.n, spec.keys,
                data->keys.count);
  }
  array_thin(&data->keys, spec.n);
  if (data->values.data) array_thin(&data->values, spec.n);
  return STATUS_OK;
}

bool dataset_has_keys(const Dataset *data, DataSpec spec) {
  DataSpec old = data->spec;
  return data->has_keys && old.type == spec.type && old.n == spec.n &&
         spec_rows(old) == spec_rows(spec) && old.lengths == spec.lengths &&
         old.seed == spec.seed && strcmp(old.keys, spec.keys) == 0 &&
         strcmp(old.values, spec.values) == 0;
}

Status dataset_keys(Dataset *data, DataSpec spec) {
  DataSpec old = data->spec;
  bool same_keys = dataset_has_keys(data, spec);
  data->spec = spec;
  if (same_keys) {
    if (old.batch != spec.batch || strcmp(old.queries, spec.queries) != 0)
      dataset_drop_queries(data);
    return STATUS_OK;
  }
  dataset_free(data);
  TRY(load_keys(data, spec));
  data->keys_hash = array_hash(data->key_offsets, array_hash(data->keys, spec.type));
  data->has_keys = true;
  return STATUS_OK;
}

static Status generate_values(const Dataset *data, u32 width, Array *values) {
  TRY(array_reset(values, data->keys.count, width));
  bool positions = strcmp(data->spec.values, "positions") == 0;
  u64 seed = random_at(data->spec.seed, STREAM_VALUES);
#pragma omp parallel for if (values->count > PARALLEL_COUNT)
  for (size_t i = 0; i < values->count; i++)
    array_set(*values, i, positions ? i : random_at(seed, i));
  return STATUS_OK;
}

Status dataset_values(Dataset *data) {
  return data->values.data ? STATUS_OK : generate_values(data, data->keys.width, &data->values);
}

Status dataset_values_in(const Dataset *data, u32 width, Array *values) {
  if (is_value_pattern(data->spec.values)) return generate_values(data, width, values);
  TRY(array_reset(values, data->values.count, width));
  for (size_t i = 0; i < values->count; i++) {
    u64 value = array_get(data->values, i);
    array_set(*values, i, value);
    if (array_get(*values, i) == value) continue;
    return FAIL(STATUS_INPUT, "%s holds %" PRIu64 ", which does not fit in %u bits",
                data->spec.values, value, 8 * width);
  }
  return STATUS_OK;
}

static Status read_batch(Dataset *data, bool ranges, Array *results) {
  DataSpec spec = data->spec;
  ReadRequest request = request_for(spec, &data->queries, &data->marks);
  request.per_record = ranges ? 2 : 1;
  request.results = results;
  request.compares = ranges || data->query_spec.stand_in;
  request.exact = spec.exact;
  TRY(file_read(spec.queries, request, &(Contents){0}));
  rows_skip_missing(spec.queries, request.per_record, &data->queries, &(Array){0}, &data->marks);
  u64 held = data->queries.count / (ranges ? 2 : 1);
  data->batch = spec.batch == WHOLE_FILE ? held : spec_total(spec, spec.batch);
  if (data->batch > held) {
    return FAIL(STATUS_INPUT, "--batch asks for %" PRIu64 " queries, and %s holds %" PRIu64,
                data->batch, spec.queries, held);
  }
  if (spec.rows > 1) TRY(row_data_cut_queries(ROWS_OF(data)));
  if (ranges) TRY(array_reset(&data->ends, data->batch, data->queries.width));
  for (size_t i = 0; i < data->ends.count; i++) {
    array_set(data->ends, i, array_get(data->queries, 2 * i + 1));
    array_set(data->queries, i, array_get(data->queries, 2 * i));
  }
  data->queries.count = data->batch;
  Marked marked = {spec.type, data->keys, data->queries, data->ends, data->marks};
  size_t replaced = stand_ins_choose(&marked, data->query_spec.stand_in);
  if (replaced && !ranges && data->query_spec.stand_in == STAND_IN_ABSENT &&
      !stand_ins_can_miss(spec.type, data->keys)) {
    return FAIL(STATUS_INPUT,
                "%s has queries that type %s lacks, and every key of that type is present, so none "
                "can stand in for them; give a wider --type",
                spec.queries, key_type_names[spec.type]);
  }
  if (replaced) {
    note("%s: type %s lacks %zu of its queries, which are compared exactly%s", spec.queries,
         key_type_names[spec.type], replaced,
         spec.type == KEY_F32 && spec.exact ? "; --type f32 rounds those in text" : "");
  }
  return STATUS_OK;
}

// An SOSD lookup file expects a result of each query: the sum of the ranks of the keys that equal
// the query, or 2^64 - 1 if none does.
static u64 result_of(const Dataset *data, size_t i) {
  u64 lower = array_get(data->lower, i);
  u64 upper = array_get(data->upper, i);
  if (lower == upper) return UINT64_MAX;
  return (u64)((unsigned __int128)(lower + upper - 1) * (upper - lower) / 2);
}

// The results are compared with the oracle's ranks, as the device's answers will be. A difference
// means that the file was made for other keys, so it is STATUS_INPUT.
static Status check_lookups(Dataset *data, Array results) {
  DataSpec spec = data->spec;
  if (!data->is_whole_file || spec.rows > 1) {
    note("the results in %s are not checked, as these keys are not a whole file's", spec.queries);
    return STATUS_OK;
  }
  TRY(dataset_lower(data));
  TRY(dataset_upper(data));
  size_t wrong = 0;
  size_t first = 0;
  for (size_t i = data->queries.count; i-- > 0;) {
    if (result_of(data, i) != array_get(results, i)) wrong++, first = i;
  }
  if (wrong == 0) {
    note("the %zu results in %s agree with the oracle", data->queries.count, spec.queries);
    return STATUS_OK;
  }
  char query[KEY_TEXT_BYTES];
  key_format(spec.type, array_get(data->queries, first), query);
  return FAIL(STATUS_INPUT,
              "%zu of the %zu results in %s do not match the keys in %s: lookup %zu, of %s, "
              "expects %" PRIu64 ", and they give %" PRIu64,
              wrong, data->queries.count, spec.queries, spec.keys, first + 1, query,
              array_get(results, first), result_of(data, first));
}

static Status read_queries(Dataset *data, bool ranges) {
  Array results = {0};
  Status status = read_batch(data, ranges, &results);
  if (status == STATUS_OK && results.data) status = check_lookups(data, results);
  array_free(&results);
  return status;
}

static Status draw_queries(Dataset *data, QuerySpec spec) {
  data->batch = spec_total(data->spec, data->spec.batch);
  if (data->spec.rows > 1) return row_data_draw_queries(ROWS_OF(data), spec.batches);
  QueryPlan plan = {data->spec.queries, data->spec.type,
                    data->keys,         data->batch,
                    spec.batches,       random_at(data->spec.seed, STREAM_QUERIES)};
  TRY(pattern_draw(plan, &data->queries));
  if (!spec.ranges) return STATUS_OK;
  if (spec.span == 0 || data->keys.count == 0) {
    plan.seed = random_at(data->spec.seed, STREAM_ENDS);
    return pattern_draw(plan, &data->ends);
  }
  TRY(dataset_lower(data));
  TRY(array_reset(&data->ends, data->queries.count, data->queries.width));
#pragma omp parallel for if (data->ends.count > PARALLEL_COUNT)
  for (size_t i = 0; i < data->ends.count; i++) {
    size_t end = lesser(array_get(data->lower, i) + spec.span, data->keys.count);
    array_set(data->ends, i, array_get(data->keys, end - 1));
  }
  return STATUS_OK;
}

Status dataset_queries(Dataset *data, QuerySpec spec) {
  QuerySpec old = data->query_spec;
  if (data->given) {
    data->query_spec = spec;
    return STATUS_OK;
  }
  if (data->has_queries && old.batches == spec.batches && old.ranges == spec.ranges &&
      old.span == spec.span && (old.stand_in == spec.stand_in || !data->marks.count)) {
    return STATUS_OK;
  }
  dataset_drop_queries(data);
  data->query_spec = spec;
  TRY(is_pattern(data->spec.queries) ? draw_queries(data, spec) : read_queries(data, spec.ranges));
  data->has_queries = true;
  return STATUS_OK;
}

Status dataset_lower(Dataset *data) {
  if (data->lower.data) return STATUS_OK;
  if (data->spec.rows > 1) return row_data_ranks(ROWS_OF(data), SIDE_LEFT, &data->lower);
  return oracle_ranks(data->spec.type, data->keys, data->queries, SIDE_LEFT, &data->lower);
}

Status dataset_upper(Dataset *data) {
  if (data->upper.data) return STATUS_OK;
  if (data->spec.rows > 1) return row_data_ranks(ROWS_OF(data), SIDE_RIGHT, &data->upper);
  Array sought = data->query_spec.ranges ? data->ends : data->queries;
  return oracle_ranks(data->spec.type, data->keys, sought, SIDE_RIGHT, &data->upper);
}
