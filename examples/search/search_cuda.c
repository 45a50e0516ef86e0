// Indexes the multiples of 3, and ranks a large batch among them from a CUDA graph.
//
//   nvcc search_cuda.c $(pkg-config --cflags --libs rungs) -o search_cuda
#include <cuda_runtime_api.h>
#include <rungs.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

enum { COUNT = 1 << 24 };

static void require(int good, const char *message) {
  if (good) return;
  fprintf(stderr, "%s\n", message);
  exit(1);
}

static void cuda(cudaError_t error) { require(error == cudaSuccess, cudaGetErrorString(error)); }
static void rungs(rungs_status status) { require(status == RUNGS_OK, rungs_message()); }

static rungs_array allocate(size_t bytes) {
  rungs_array array = {.bytes = bytes};
  cuda(cudaMalloc(&array.memory, bytes));
  return array;
}

static uint32_t query(uint32_t i) { return i * 2654435761U % (3U * COUNT); }

int main(void) {
  static uint32_t host[COUNT];
  rungs_device *device = NULL;
  cudaStream_t stream = NULL;
  rungs(rungs_open_cuda(&device));
  cuda(cudaStreamCreate(&stream));

  rungs_table table = {.type = RUNGS_U32, .keys = allocate(sizeof host)};
  rungs_index *index = NULL;
  for (uint32_t i = 0; i < COUNT; i++) host[i] = 3 * i;
  cuda(cudaMemcpy(table.keys.memory, host, sizeof host, cudaMemcpyHostToDevice));
  rungs(rungs_check_sorted(device, stream, &table));
  rungs(rungs_build(device, stream, &table, (rungs_array){0}, &index));

  rungs_batch batch = {.queue = stream,
                       .queries = allocate(sizeof host),
                       .scratch = allocate(rungs_scratch_bytes(device, RUNGS_U32, COUNT, COUNT))};
  rungs_array ranks = allocate(sizeof host);
  for (uint32_t i = 0; i < COUNT; i++) host[i] = query(i);
  cuda(cudaMemcpy(batch.queries.memory, host, sizeof host, cudaMemcpyHostToDevice));

  cudaGraph_t graph = NULL;
  cudaGraphExec_t runnable = NULL;
  cuda(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  rungs(rungs_lower_bound(index, &batch, ranks));
  cuda(cudaStreamEndCapture(stream, &graph));
  cuda(cudaGraphInstantiate(&runnable, graph, 0));
  cuda(cudaGraphLaunch(runnable, stream));

  cuda(cudaMemcpy(host, ranks.memory, sizeof host, cudaMemcpyDeviceToHost));
  for (uint32_t i = 0; i < COUNT; i++) require(host[i] == (query(i) + 2) / 3, "a rank is wrong");
  printf("rungs %s ranked %d queries\n", rungs_version(), COUNT);
  rungs_free(index);
  rungs_close(device);
  return 0;
}
