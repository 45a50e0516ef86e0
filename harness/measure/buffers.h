// A case's data on the device: the job that a driver gets, its batches, and their allocations.
#pragma once

#include "harness/measure/allocations.h"
#include "harness/workloads/workload.h"

typedef struct {
  Job job;
  const MapCalls *map;
  Batch all;  // the buffers of all batches, end to end; `count` is that of one
  u64 batches;
  Allocations *memory;
} CaseBuffers;

// Uploads the problem, plans the experiment and allocates what it asks for. Call buffers_free after
// a failure too.
Status buffers_create(CaseBuffers *buffers, Allocations *memory, const Problem *problem, Row *row);

// The keys and values stay in `memory` if they are those of `lasting`, which may be NULL.
void buffers_free(CaseBuffers *buffers, const Dataset *lasting);

Batch buffers_batch(const CaseBuffers *buffers, u64 number);

// Fills the scratch and the answers with bytes that are no right answer.
Status buffers_poison(const CaseBuffers *buffers);

// Copies the answers into the problem. A stray write is STATUS_WRONG.
Status buffers_download(const CaseBuffers *buffers, Problem *problem, Row *row);
