// LAUNCH, which launches a kernel with arguments that the compiler checks, and the usual shapes.
//
// A kernel's signature is the only list of its parameters. The build reads those of FILE.cu or
// FILE.cuh into FILE.launch.h, and host code that includes that names each argument, in any order:
//
//   KERNEL scale(IN(Key, from), OUT(Key, to), u32 count) { ... }
//   TRY(LAUNCH(scale, module, shape, .from = keys, .to = copy, .count = n));
//
// An IN or OUT parameter takes a Buffer. Any other is a number, or a struct from a header that both
// sides include. An argument that is missing, repeated, unnamed, of the wrong type or wider than
// its parameter does not compile.
#pragma once

#include "kernels/device/device.h"

// PARAMETERS_kernel(X) is X(Type, name) for each parameter.
// clang-format off
#define LAUNCH(kernel, module, shape, ...)                                                \
  __extension__({                                                                         \
    _Static_assert(LAUNCH_COUNT(__VA_ARGS__) == (PARAMETERS_##kernel(LAUNCH_ONE) 0),      \
                   "the kernel " #kernel " takes:" PARAMETERS_##kernel(LAUNCH_NAME));     \
    struct LAUNCH_BY_NAME Parameters { PARAMETERS_##kernel(LAUNCH_FIELD) };               \
    _Pragma("GCC diagnostic push")                                                        \
    _Pragma("GCC diagnostic error \"-Wconversion\"")                                      \
    _Pragma("GCC diagnostic error \"-Wmissing-braces\"")                                  \
    _Pragma("GCC diagnostic error \"-Woverride-init\"")                                   \
    const struct Parameters given_ = {__VA_ARGS__};                                       \
    _Pragma("GCC diagnostic pop")                                                         \
    device_launch(module, #kernel, shape, ARGS(PARAMETERS_##kernel(LAUNCH_ARG)));         \
  })
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): these are pieces of LAUNCH, not expressions.
#define LAUNCH_ONE(Type, name) 1 +
#define LAUNCH_NAME(Type, name) " " #name
#define LAUNCH_FIELD(Type, name) Type name;
#define LAUNCH_ARG(Type, name)                                                            \
  _Generic(given_.name, Buffer: arg_of_buffer, Arg: arg_as_given, default: arg_of_value)( \
      &given_.name, sizeof given_.name),
// NOLINTEND(bugprone-macro-parentheses)
#define LAUNCH_COUNT(...) \
  LAUNCH_17TH(__VA_ARGS__, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1)
#define LAUNCH_17TH(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, count, ...) count
#ifdef __clang__
#define LAUNCH_BY_NAME
#else
#define LAUNCH_BY_NAME __attribute__((designated_init))
#endif

static inline Arg arg_of_value(const void *value, size_t bytes) {
  return (Arg){ARG_IS_VALUE, {NULL, 0, 0}, value, bytes};
}
static inline Arg arg_of_buffer(const Buffer *buffer, size_t bytes) {
  return (Arg){ARG_IS_BUFFER, *buffer, NULL, bytes};
}
static inline Arg arg_as_given(const Arg *arg, size_t bytes) { return (void)bytes, *arg; }

static inline const DeviceInfo *module_device(const Module *module) {
  return device_info(module->device);
}

// Whether a batch would leave half of the device idle, with PER_THREAD queries for each thread.
static inline bool is_small_batch(const DeviceInfo *device, u64 count) {
  return count < (u64)device->units * device->threads * PER_THREAD / 2;
}

// All the shared memory that a kernel can use. NVIDIA's OpenCL keeps a few bytes of what it
// reports.
static inline u64 module_shared_bytes(const Module *module) {
  const DeviceInfo *device = module_device(module);
  return device->shared_bytes - (device->backend == BACKEND_OPENCL ? 128 : 0);
}

// The bytes that a block may stage, which is to copy into shared memory. A quarter of that memory
// is left for padding and for the driver.
static inline u64 module_staging_bytes(const Module *module) {
  return module_device(module)->shared_bytes / 4 * 3;
}

// The most levels of a binary tree of keys, up to `wanted`, that a block can stage.
static inline u32 module_shared_levels(const Module *module, u32 wanted) {
  u64 keys = module_staging_bytes(module) / key_bytes(module->type);
  return (u32)lesser(wanted, bit_length(keys / 2));
}

// The shape for a streaming kernel whose blocks each stage `staged` keys. A block brings all the
// threads of a GPU's unit if only one fits there, or if only `one_copy` of those keys is wanted.
static inline Shape module_copies_shape(const Module *module, u32 queries, u32 staged,
                                        bool one_copy) {
  const DeviceInfo *device = module_device(module);
  u32 bytes = (u32)round_up(greater(staged, 1) * key_bytes(module->type), 16);
  bool alone = device->is_gpu && (one_copy || bytes > device->shared_bytes / 2);
  u32 threads = (u32)lesser(alone ? 2 * device->threads : device->threads, device->max_threads);
  // A small batch gets smaller blocks, so that it reaches more units.
  while (threads > device->threads / 2 && device->is_gpu &&
         queries <= device->units * threads * PER_THREAD / 2)
    threads /= 2;
  return (Shape){divide_up(queries, (u64)threads * PER_THREAD), threads, bytes, 1};
}

static inline Shape module_staging_shape(const Module *module, u32 queries, u32 staged) {
  return module_copies_shape(module, queries, staged, false);
}
