// Draws the rates of verified rows with gnuplot, using the scripts in plots/.
#ifndef HARNESS_RESULTS_FIGURE_H
#define HARNESS_RESULTS_FIGURE_H

#include "harness/results/row.h"

// The file's ending chooses the form: .svg, .pdf, .png, or .gp for the gnuplot script itself.
// STATUS_UNSUPPORTED means that gnuplot is not installed.
Status figure_draw(const Rows *rows, const char *path);

#endif
