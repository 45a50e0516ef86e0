#include "harness/results/row.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define COLUMN(field, in_csv)                                                                 \
  {#field, offsetof(Row, field), sizeof(((Row *)0)->field),                                   \
   _Generic(((Row *)0)->field, u64: COLUMN_COUNT, double: COLUMN_REAL, default: COLUMN_TEXT), \
   in_csv}

const Column row_columns[] = {
    COLUMN(experiment, true),
    COLUMN(op, true),
    COLUMN(backend, true),
    COLUMN(device, true),
    COLUMN(type, true),
    COLUMN(keys, true),
    COLUMN(n, true),
    COLUMN(queries, true),
    COLUMN(batch, true),
    COLUMN(params, true),
    COLUMN(gops, true),
    COLUMN(verified, true),
    COLUMN(seconds, true),
    COLUMN(spread, true),
    COLUMN(build_seconds, true),
    COLUMN(index_bytes, true),
    COLUMN(scratch_bytes, true),
    COLUMN(upload_seconds, true),
    COLUMN(download_seconds, true),
    COLUMN(cache, true),
    COLUMN(batches, true),
    COLUMN(per_trial, true),
    COLUMN(processor, true),
    COLUMN(values, true),
    COLUMN(seed, true),
    COLUMN(offset, true),
    COLUMN(dataset, true),
    COLUMN(source_hash, true),
    COLUMN(commit, true),
    COLUMN(dirty, true),
    COLUMN(started, false),
    COLUMN(driver, false),
    COLUMN(baseline, false),
    COLUMN(title, false),
    COLUMN(error, false),
    COLUMN(compilers, false),
    COLUMN(command, false),
    {0},
};

void row_clear_timing(Row *row) {
  row->gops = row->seconds = row->spread = NAN;
  row->build_seconds = row->upload_seconds = row->download_seconds = NAN;
  row->trial_count = row->metric_count = 0;
}

static int by_value(const void *a, const void *b) {
  double x = *(const double *)a;
  double y = *(const double *)b;
  return (x > y) - (x < y);
}

static double quantile(const double *sorted, u32 count, double fraction) {
  double place = fraction * (count - 1);
  double below = sorted[(size_t)floor(place)];
  return below + (sorted[(size_t)ceil(place)] - below) * (place - floor(place));
}

void row_summarise(Row *row) {
  u32 count = row->trial_count;
  if (count == 0) return;
  double sorted[MAX_TRIALS];
  memcpy(sorted, row->trials, sizeof sorted);
  qsort(sorted, count, sizeof *sorted, by_value);
  row->seconds = quantile(sorted, count, 0.5);
  if (row->seconds <= 0) return;
  row->spread = (quantile(sorted, count, 0.75) - quantile(sorted, count, 0.25)) / row->seconds;
  row->gops = (double)row->batch / row->seconds * 1e-9;
}

bool row_add_metric(Row *row, const char *name, double value) {
  if (row->metric_count == MAX_METRICS) return false;
  Metric *metric = &row->metrics[row->metric_count++];
  *metric = (Metric){.value = value};
  snprintf(metric->name, sizeof metric->name, "%s", name);
  return true;
}

Status rows_extend(Rows *rows, size_t count) {
  if (count == 0) return STATUS_OK;
  Row *larger = count < SIZE_MAX - rows->count
                    ? reallocarray(rows->at, rows->count + count, sizeof(Row))
                    : NULL;
  if (!larger) return FAIL(STATUS_MEMORY, "%zu more results do not fit in host memory", count);
  memset(larger + rows->count, 0, count * sizeof(Row));
  *rows = (Rows){larger, rows->count + count};
  return STATUS_OK;
}

void rows_free(Rows *rows) {
  free(rows->at);
  *rows = (Rows){0};
}
