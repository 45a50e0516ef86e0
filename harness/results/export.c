// The reports for programs. Their columns only ever gain members.
#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "harness/results/axes.h"
#include "harness/results/report.h"
#include "harness/text/text.h"

typedef struct {
  void (*text)(FILE *out, const char *text);
  const char *missing;  // for a figure that was not measured
} Syntax;

static void csv_text(FILE *out, const char *text) {
  if (!strpbrk(text, ",\"\r\n")) {
    fputs(text, out);
    return;
  }
  fputc('"', out);
  for (; *text; text++) fprintf(out, *text == '"' ? "\"%c" : "%c", *text);
  fputc('"', out);
}

static void json_text(FILE *out, const char *text) {
  fputc('"', out);
  for (; *text; text++) {
    bool special = (u8)*text < ' ' || *text == '"' || *text == '\\';
    fprintf(out, special ? "\\u%04x" : "%c", (u8)*text);
  }
  fputc('"', out);
}

static const Syntax csv = {csv_text, ""};
static const Syntax json = {json_text, "null"};

static void put_real(FILE *out, const Syntax *syntax, double value) {
  if (isfinite(value)) {
    fprintf(out, "%.9g", value);
  } else {
    fputs(syntax->missing, out);
  }
}

static void put_field(FILE *out, const Syntax *syntax, const Row *row, const Column *column) {
  const void *field = row_field(row, column);
  if (column->kind == COLUMN_TEXT) syntax->text(out, field);
  if (column->kind == COLUMN_COUNT) fprintf(out, "%" PRIu64, *(const u64 *)field);
  if (column->kind == COLUMN_REAL) put_real(out, syntax, *(const double *)field);
}

void report_csv(FILE *out, const Rows *rows) {
  for (const Column *column = row_columns; column->name; column++) {
    if (column->in_csv) fprintf(out, "%s,", column->name);
  }
  fputs("speedup,metrics\n", out);
  for (size_t r = 0; r < rows->count; r++) {
    const Row *row = &rows->at[r];
    for (const Column *column = row_columns; column->name; column++) {
      if (!column->in_csv) continue;
      put_field(out, &csv, row, column);
      fputc(',', out);
    }
    put_real(out, &csv, row_speedup(rows, row));
    fputc(',', out);
    char metrics[MAX_METRICS * 64] = "";
    for (u32 i = 0; i < row->metric_count; i++) {
      TEXT_APPEND(metrics, "%s%s=%.9g", i ? ";" : "", row->metrics[i].name, row->metrics[i].value);
    }
    csv_text(out, metrics);
    fputc('\n', out);
  }
}

void report_json(FILE *out, const Rows *rows) {
  fputc('[', out);
  for (size_t r = 0; r < rows->count; r++) {
    const Row *row = &rows->at[r];
    fputs(r ? ",\n{" : "\n{", out);
    for (const Column *column = row_columns; column->name; column++) {
      fprintf(out, "\"%s\": ", column->name);
      put_field(out, &json, row, column);
      fputs(", ", out);
    }
    fputs("\"speedup\": ", out);
    put_real(out, &json, row_speedup(rows, row));
    fputs(", \"metrics\": {", out);
    for (u32 i = 0; i < row->metric_count; i++) {
      fputs(i ? ", " : "", out);
      json_text(out, row->metrics[i].name);
      fputs(": ", out);
      put_real(out, &json, row->metrics[i].value);
    }
    fputs("}, \"trials\": [", out);
    for (u32 i = 0; i < row->trial_count; i++) {
      fputs(i ? ", " : "", out);
      put_real(out, &json, row->trials[i]);
    }
    fputs("]}", out);
  }
  fputs("\n]\n", out);
}
