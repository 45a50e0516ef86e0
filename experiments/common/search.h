// Answers any search op with the kernels of kernels/search. Define their Layout before this.
#pragma once

#include "experiments/common/sums.h"
#include "kernels/search/search.h"

// Each block copies the first `staged` keys of the index to shared memory.
static inline Status job_search(const Job *job, Layout layout, u32 staged, const Batch *batch) {
  Search search = {job_table(job), job->index, staged, job_sums(job).memory, layout, false, false};
  Request request = job_request(job, batch);
  return search_query(&search, &job->module, &request);
}
