// The report for people. What all rows share goes in the heading, and empty columns are left out.
#include <math.h>
#include <string.h>

#include "harness/results/axes.h"
#include "harness/results/report.h"
#include "harness/text/text.h"

enum { MAX_CELLS = 2 * MAX_AXES };

typedef struct Cell {
  const char *heading;
  Label (*text)(const struct Cell *cell, const Rows *rows, const Row *row);
  const Axis *axis;
  int width;
} Cell;

static Label number(const char *format, double value) {
  Label label = {""};
  if (isfinite(value)) TEXT_APPEND(label.text, format, value);
  return label;
}

static Label plain(const char *text) {
  Label label = {""};
  TEXT_APPEND(label.text, "%s", text);
  text_printable(label.text);
  return label;
}

#define CELL_TEXT(name, expression)                                       \
  static Label name(const Cell *cell, const Rows *rows, const Row *row) { \
    (void)cell, (void)rows;                                               \
    return expression;                                                    \
  }

CELL_TEXT(experiment_text, plain(row->experiment))
CELL_TEXT(axis_text, axis_label(cell->axis, row))
CELL_TEXT(rate_text, number(row->gops < 1 ? "%.4f" : "%.2f", row->gops))
CELL_TEXT(spread_text, number("%.1f%%", 100 * row->spread))
CELL_TEXT(speedup_text, number("%.2fx", row_speedup(rows, row)))
CELL_TEXT(index_text, number("%.3f", row->index_bytes ? (double)row->index_bytes / (1 << 20) : NAN))
CELL_TEXT(build_text, number("%.3f", row->index_bytes ? 1e3 * row->build_seconds : NAN))
CELL_TEXT(verified_text, plain(row->verified))

static Label metric_text(const Cell *cell, const Rows *rows, const Row *row) {
  (void)rows;
  for (u32 i = 0; i < row->metric_count; i++) {
    double value = row->metrics[i].value;
    if (strcmp(row->metrics[i].name, cell->heading) != 0) continue;
    return number(fabs(value) < 1000 ? "%.3g" : "%.0f", value);
  }
  return (Label){""};
}

// Counts characters, not the bytes that continue them in UTF-8.
static int text_width(const char *text) {
  int width = 0;
  for (; *text; text++) width += ((u8)*text & 0xc0) != 0x80;
  return width;
}

typedef struct {
  const Rows *rows;
  size_t count;
  Cell cells[MAX_CELLS];
} Table;

static void add_cell(Table *table, Cell cell) {
  for (size_t i = 0; i < table->count; i++) {
    if (strcmp(table->cells[i].heading, cell.heading) == 0) return;
  }
  for (size_t i = 0; i < table->rows->count; i++) {
    int width = text_width(cell.text(&cell, table->rows, &table->rows->at[i]).text);
    if (width > cell.width) cell.width = width;
  }
  if (cell.width == 0 || table->count == MAX_CELLS) return;
  if (text_width(cell.heading) > cell.width) cell.width = text_width(cell.heading);
  table->cells[table->count++] = cell;
}

// With no row, prints the headings.
static void print_line(FILE *out, const Table *table, const Row *row) {
  for (const Cell *cell = table->cells; cell < table->cells + table->count; cell++) {
    Label label = row ? cell->text(cell, table->rows, row) : plain(cell->heading);
    const char *text = label.text[0] ? label.text : "-";
    fprintf(out, "%*s%s", cell->width - text_width(text) + (cell > table->cells ? 2 : 0), "", text);
  }
  fputc('\n', out);
}

static Label experiment_line(const Rows *rows, const Row *row) {
  Label label = {""};
  TEXT_APPEND(label.text, "%s: %s", row->experiment, row->title);
  if (isfinite(row_speedup(rows, row)))
    TEXT_APPEND(label.text, "; speed-up over %s", row->baseline);
  return plain(label.text);
}

static void print_heading(FILE *out, const Rows *rows, const Axes *axes) {
  for (size_t i = 0; i < rows->count; i++) {
    Label device = row_device(&rows->at[i]);
    size_t first = 0;
    while (strcmp(row_device(&rows->at[first]).text, device.text) != 0) first++;
    if (first == i) fprintf(out, "%s\n", device.text);
  }
  for (size_t i = 0; i < rows->count; i++) {
    size_t first = 0;
    while (strcmp(rows->at[first].experiment, rows->at[i].experiment) != 0) first++;
    if (first == i) fprintf(out, "%s\n", experiment_line(rows, &rows->at[i]).text);
  }
  const char *between = "";
  for (const Axis *axis = axes->at; axis < axes->at + axes->count; axis++) {
    if (axis->varies) continue;
    fprintf(out, "%s%s=%s", between, axis->name, axis->common.text);
    between = "  ";
  }
  fputs("\n\n", out);
}

void report_table(FILE *out, const Rows *rows) {
  if (rows->count == 0) {
    fputs("no cases\n", out);
    return;
  }
  Axes axes;
  axes_find(rows, &axes);
  Table table = {.rows = rows};
  add_cell(&table, (Cell){.heading = "experiment", .text = experiment_text});
  for (const Axis *axis = axes.at; axis < axes.at + axes.count; axis++) {
    if (axis->varies)
      add_cell(&table, (Cell){.heading = axis->name, .text = axis_text, .axis = axis});
  }
  add_cell(&table, (Cell){.heading = "G/s", .text = rate_text});
  add_cell(&table, (Cell){.heading = "spread", .text = spread_text});
  add_cell(&table, (Cell){.heading = "speed-up", .text = speedup_text});
  add_cell(&table, (Cell){.heading = "index MiB", .text = index_text});
  add_cell(&table, (Cell){.heading = "build ms", .text = build_text});
  for (size_t i = 0; i < rows->count; i++) {
    for (u32 k = 0; k < rows->at[i].metric_count; k++) {
      add_cell(&table, (Cell){.heading = rows->at[i].metrics[k].name, .text = metric_text});
    }
  }
  add_cell(&table, (Cell){.heading = "verified", .text = verified_text});

  print_heading(out, rows, &axes);
  print_line(out, &table, NULL);
  for (size_t i = 0; i < rows->count; i++) print_line(out, &table, &rows->at[i]);
}
