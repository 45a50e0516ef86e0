// Draws the rates of verified rows with gnuplot, using the scripts in plots/.
#ifndef HARNESS_RESULTS_FIGURE_H
#define HARNESS_RESULTS_FIGURE_H

#include <limits.h>

#include "harness/results/row.h"

// The file's ending chooses the form: .svg, .pdf, .png, or .gp for the gnuplot script itself.
// STATUS_UNSUPPORTED means that gnuplot is not installed.
Status figure_draw(const Rows *rows, const char *path);

typedef struct {
  char text[PATH_MAX + 8];
} FigurePath;

// Where a results file's figure goes by default: NAME.svg for NAME.h5.
FigurePath figure_beside(const char *results);

#endif
