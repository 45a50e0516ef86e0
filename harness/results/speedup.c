#include "harness/results/speedup.h"

#include <math.h>
#include <string.h>

#include "harness/results/labels.h"

static bool is_baseline_of(const Row *base, const Row *row) {
  if (strcmp(base->experiment, row->baseline) != 0 || strcmp(base->dataset, row->dataset) != 0 ||
      strcmp(base->op, row->op) != 0 || strcmp(base->started, row->started) != 0 ||
      strcmp(base->command, row->command) != 0 || strcmp(base->device, row->device) != 0 ||
      base->offset != row->offset || base->round != row->round) {
    return false;
  }
  Label name;
  Label value;
  for (const char *at = base->params; (at = params_next(at, &name, &value));) {
    Label own = row_param(row, name.text);
    if (own.text[0] && strcmp(own.text, value.text) != 0) return false;
  }
  return true;
}

double row_speedup(const Rows *rows, const Row *row) {
  // Where the baseline has parameters of its own, the comparison is with its best setting.
  double best = NAN;
  for (size_t i = 0; i < rows->count; i++) {
    if (is_baseline_of(&rows->at[i], row)) best = fmax(best, rows->at[i].gops);
  }
  return row->gops / best;
}
