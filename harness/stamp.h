// How this program was built. tools/stamp.bzl generates the definition.
#ifndef HARNESS_STAMP_H
#define HARNESS_STAMP_H

#include <stdbool.h>

typedef struct {
  const char *commit;
  bool dirty;
  const char *compilers;    // their versions and flags
  const char *environment;  // the prefix that holds PoCL and gnuplot; empty in the bundle
} Stamp;

extern const Stamp stamp;

#endif
