// `rungs run`, for the commands that fill in its options themselves.
#pragma once

#include "harness/cli/shared_flags.h"
#include "harness/results/report.h"
#include "harness/run/worker.h"

typedef struct {
  WorkerOptions worker;
  Sweep sweep;
  const char *out;
  Format format;
  bool resume;
  bool dry_run;
  const char *shard;
  // Takes the place of worker_run, for a command that measures more of each case. Optional.
  Status (*measure)(void *context, Worker *worker, const Case *c, Row *row);
  void *context;
  // A worker that runs share, so that each need not open the device and fault its memory in again.
  // Optional. The words of all their sweeps must be older than it, and the caller stops it.
  Worker *shared;
} RunOptions;

#define RUN_FLAGS(options)                                                                         \
  WORKER_FLAGS((options).worker), SWEEP_FLAGS((options).sweep), RESULTS_FLAG((options).out),       \
      RESUME_FLAG((options).resume),                                                               \
      {"answers", "FILE", "write one case's answers: .npy, .h5, or else text with a line a query", \
       .path = &(options).sweep.answers},                                                          \
      FORMAT_FLAG((options).format),                                                               \
      {"dry-run", NULL, "list the cases, and run none", .given = &(options).dry_run}, {            \
    "shard", "K/N", "run the K-th of N shares of the cases, from 1; `rungs merge` joins them",     \
        .text = &(options).shard                                                                   \
  }

// Parses the flags of `rungs run`. The operands become the sweep's experiments.
Status run_parse(CommandLine *line, RunOptions *options);

// Runs the sweep, and records `command` in its results. With no `print`, they are only stored.
Status run_and_print(const RunOptions *options, const char *command,
                     void (*print)(const Rows *rows, Format format));

// Runs the sweep as `rungs explain` does with no counters, and only stores its results.
Status explain_and_store(const RunOptions *options, const char *command);
