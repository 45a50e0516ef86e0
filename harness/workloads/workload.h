// A workload gives its ops their meaning: what goes to the device, and what must come back.
#ifndef HARNESS_WORKLOADS_WORKLOAD_H
#define HARNESS_WORKLOADS_WORKLOAD_H

#include "harness/results/row.h"
#include "harness/workloads/case.h"

// One query's elements of a Batch's answers and extras, as bits.
typedef struct {
  u64 answer;
  u64 extra;
} Answer;

typedef struct {
  char text[64];
} AnswerText;

// A case's data on the host.
typedef struct {
  const Case *c;
  Dataset *data;  // holds the case's keys already
  u64 batches;    // how many to generate

  // `prepare` sets these. They borrow from `data` or from `own`.
  Array keys;
  Array values;
  Array queries;
  Array ends;
  u64 batch;
  u32 answer_bytes;
  u32 extra_bytes;
  Array own[4];  // freed with the problem

  // What the device gave.
  Array answers;
  Array extras;
} Problem;

struct Workload {
  const char *name;
  Param params[MAX_PARAMS];
  u32 default_ops;
  const char *default_queries;
  ByDevice tour_n;    // the key counts that a run with no flags sweeps, if any
  u32 keyless_ops;    // ops whose result does not depend on the keys
  bool aligned_keys;  // the keys start their allocation, whatever the case's offset

  Status (*prepare)(Problem *problem);
  // The oracle's answer to query `i`. Many threads call it at once.
  Answer (*expect)(const Problem *problem, size_t i);
  // Whether `got` is right. Optional: without it, it must equal `expected`.
  bool (*agrees)(Answer got, Answer expected);
  // An answer as a line of an --answers file. Optional: without it, a plain number.
  AnswerText (*format)(const Problem *problem, Answer answer);
  // Once every answer is right, checks what holds between answers and adds metrics. Optional.
  Status (*audit)(Problem *problem, Row *row);
};

// Makes the dataset's queries and points the problem at them and at the dataset's keys.
static inline Status problem_use_queries(Problem *problem, bool ranges, u64 span) {
  Dataset *data = problem->data;
  TRY(dataset_queries(data, (QuerySpec){problem->batches, ranges, span}));
  problem->keys = data->keys;
  problem->queries = data->queries;
  problem->ends = data->ends;
  problem->batch = data->batch;
  return STATUS_OK;
}

static inline Answer problem_answer(const Problem *problem, size_t i) {
  return (Answer){array_get(problem->answers, i),
                  problem->extra_bytes ? array_get(problem->extras, i) : 0};
}

#endif
