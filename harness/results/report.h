// Prints results for people (table) and for programs (csv, json).
#ifndef HARNESS_RESULTS_REPORT_H
#define HARNESS_RESULTS_REPORT_H

#include <stdio.h>

#include "harness/results/row.h"

void report_table(FILE *out, const Rows *rows);
void report_csv(FILE *out, const Rows *rows);
void report_json(FILE *out, const Rows *rows);

#endif
