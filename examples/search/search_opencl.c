// Ranks a few queries in one call, on the first OpenCL device. All three arrays are in one buffer.
//
//   cc search_opencl.c $(pkg-config --cflags --libs rungs) -l:libOpenCL.so.1 -o search_opencl
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <rungs.h>
#include <stdio.h>

typedef struct {
  cl_float keys[5];
  cl_float queries[4];
  cl_uint ranks[4];
} Data;

#define PART(buffer, name) ((rungs_array){buffer, offsetof(Data, name), sizeof(((Data *)0)->name)})

int main(void) {
  Data data = {.keys = {-1.5F, 0, 2, 2, 7}, .queries = {2, -9, 7.5F, 0.5F}};
  cl_platform_id platform = NULL;
  cl_device_id id = NULL;
  if (clGetPlatformIDs(1, &platform, NULL) ||
      clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &id, NULL)) {
    fputs("there is no OpenCL device\n", stderr);
    return 1;
  }
  cl_context context = clCreateContext(NULL, 1, &id, NULL, NULL, NULL);
  cl_command_queue queue = clCreateCommandQueue(context, id, 0, NULL);
  cl_mem buffer = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof data, &data, NULL);

  rungs_device *device = NULL;
  rungs_table table = {.type = RUNGS_F32, .keys = PART(buffer, keys)};
  rungs_batch batch = {.queue = queue, .queries = PART(buffer, queries)};
  if (rungs_open_opencl(context, id, &device) ||
      rungs_search(device, &table, &batch, PART(buffer, ranks))) {
    fprintf(stderr, "%s\n", rungs_message());
    return 1;
  }
  if (clEnqueueReadBuffer(queue, buffer, CL_TRUE, 0, sizeof data, &data, 0, NULL, NULL)) return 1;
  printf("rungs %s: %u %u %u %u\n", rungs_version(), data.ranks[0], data.ranks[1], data.ranks[2],
         data.ranks[3]);

  rungs_close(device);
  clReleaseMemObject(buffer);
  clReleaseCommandQueue(queue);
  clReleaseContext(context);
  return 0;
}
