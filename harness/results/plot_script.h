// Writes a gnuplot script that draws the rows' rates: the data as variables, then plots/*.gp.
#ifndef HARNESS_RESULTS_PLOT_SCRIPT_H
#define HARNESS_RESULTS_PLOT_SCRIPT_H

#include <stdio.h>

#include "harness/results/row.h"

// `format` is svg, pdf or png. Rows that sweep a number become lines, and any others bars.
Status plot_script(FILE *out, const Rows *rows, const char *format);

#endif
