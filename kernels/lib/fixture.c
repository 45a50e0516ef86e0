#include "kernels/lib/fixture.h"

#include <stdlib.h>
#include <string.h>

#include "kernels/lib/gates.h"
#include "kernels/lib/library.h"

rungs_device *library;

int fixture_open(void **state) {
  testing_open(state);
  if (testing_device->info.backend == BACKEND_CUDA) return rungs_open_cuda(&library);
  return rungs_open_opencl(testing_device->context, testing_device->id, &library);
}

int fixture_open_tiny(void **state) {
  int failed = fixture_open(state);
  DeviceInfo *info = &library->searching->info;
  info->units = 1;
  info->cache_bytes = 1 << 18;
  info->shared_bytes = 48 << 10;
  info->threads = (u32)lesser(info->threads, 64);
  return failed;
}

int fixture_close(void **state) {
  rungs_close(library);
  return testing_close(state);
}

Buffer fixture_buffer(rungs_array array) {
  return (Buffer){array.memory, array.offset, array.bytes};
}

rungs_array fixture_array(size_t skip, size_t bytes) {
  return (rungs_array){testing_buffer(NULL, skip + bytes).handle, skip, bytes};
}

static rungs_array upload(rungs_type type, Asked asked, u64 (*number)(Asked asked, u32 i)) {
  size_t width = key_bytes((KeyType)type);
  char *host = malloc(asked.count * width + 1);
  assert_non_null(host);
  for (u32 i = 0; i < asked.count; i++) {
    union {
      u64 whole;
      float f32;
      double f64;
    } key = {number(asked, i)};
    if (type == RUNGS_F32) key.f32 = (float)key.whole;
    if (type == RUNGS_F64) key.f64 = (double)key.whole;
    memcpy(host + i * width, &key, width);
  }
  rungs_array array = fixture_array(3 * width, asked.count * width);
  assert_int_equal(device_upload(testing_device, fixture_buffer(array), host), STATUS_OK);
  free(host);
  return array;
}

static u64 key_at(Asked asked, u32 i) {
  (void)asked;
  return 10 + (u64)i / 2 * 3;
}

static u64 value_at(Asked asked, u32 i) {
  (void)asked;
  return i;
}

rungs_table fixture_table(rungs_type type, u32 n, unsigned flags) {
  Asked all = {.count = n};
  return (rungs_table){type, upload(type, all, key_at),
                       upload((rungs_type)(type % 2), all, value_at), flags};
}

u64 fixture_query(Asked asked, u32 i) {
  u64 range = key_at(asked, asked.n) + 10;
  u64 random = (u64)i * i * 0x9e3779b97f4a7c15 >> 20;
  u64 sorted = i * range / asked.count;
  u64 shuffled = random % range;
  u64 narrow = range / 3 + random % 100;
  const u64 queries[ORDERS] = {
      [SHUFFLED] = shuffled,
      [SORTED] = sorted,
      [NARROW] = narrow,
      [DESCENDING] = range - sorted,
      [JITTERED] = sorted + random % 200,
      [STRAYING] = i % 101 ? sorted : shuffled,
      [PART_SORTED] = i < asked.count / 4 * 3 ? sorted : shuffled,
      [DECEIVING] = (i + 32) % 128 < 64 ? sorted : shuffled,
      [HALF_NARROW] = i % 2 ? shuffled : narrow,
      [THIRD_NARROW] = i % 3 ? shuffled : narrow,
      [STEEP] = i < asked.count / 4 ? sorted
                : i % 7             ? narrow
                                    : shuffled,
      [IN_RUNS] = (u64)(i / 128) * 0x9e3779b9 % range + i % 128,
  };
  return queries[asked.order];
}

rungs_array fixture_queries(rungs_type type, Asked asked) {
  return upload(type, asked, fixture_query);
}

u64 fixture_rank(u32 n, u64 query) {
  return query <= 10 ? 0 : lesser(divide_up(query - 10, 3) * 2, n);
}

u64 *fixture_read(rungs_array array, size_t width) {
  size_t count = array.bytes / width;
  u64 *numbers = calloc(count + 1, sizeof *numbers);
  assert_non_null(numbers);
  assert_int_equal(device_download(testing_device, numbers, fixture_buffer(array)), STATUS_OK);
  for (size_t i = count; i-- > 0;) {
    u64 number = 0;
    memcpy(&number, (char *)numbers + i * width, width);
    numbers[i] = number;
  }
  return numbers;
}

void fixture_expect_ranks(rungs_array ranks, size_t width, Asked asked, u64 above) {
  u64 *got = fixture_read(ranks, width);
  for (u32 i = 0; i < ranks.bytes / width; i++) {
    assert_int_equal(got[i], fixture_rank(asked.n, fixture_query(asked, i) + above));
  }
  assert_int_equal(device_fill(testing_device, fixture_buffer(ranks), 0xa5), STATUS_OK);
  free(got);
}

u32 fixture_gates(rungs_array scratch) {
  u64 *gates = fixture_read((rungs_array){scratch.memory, 0, GATE_BYTES}, sizeof(u32));
  u32 open = 0;
  for (u32 gate = 0; gate <= GATE_PLAIN; gate++) open |= (u32)(gates[gate] == 1) << gate;
  free(gates);
  return open;
}

void fixture_refused(rungs_status status, const char *cause) {
  assert_int_equal(status, RUNGS_BAD_ARGUMENT);
  assert_has(rungs_message(), cause);
}
