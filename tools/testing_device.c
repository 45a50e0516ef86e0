#include "tools/testing_device.h"

#include <stdlib.h>

#include "harness/run/devices.h"

Device *testing_device;

static Buffer buffers[128];
static size_t buffer_count;

int testing_open(void **state) {
  (void)state;
  DeviceInfo info;
  const char *name = getenv("RUNGS_DEVICE");
  OK(devices_choose(name ? name : "auto", &info));
  OK(device_open(&info, &testing_device));
  return 0;
}

int testing_free_buffers(void **state) {
  (void)state;
  while (buffer_count) device_free(testing_device, &buffers[--buffer_count]);
  return 0;
}

int testing_close(void **state) {
  testing_free_buffers(state);
  device_close(testing_device);
  return 0;
}

Buffer testing_buffer(const void *host, size_t bytes) {
  if (buffer_count >= sizeof buffers / sizeof *buffers) abort();
  Buffer *buffer = &buffers[buffer_count++];
  OK(device_allocate(testing_device, bytes, buffer));
  OK(host ? device_upload(testing_device, *buffer, host)
          : device_fill(testing_device, *buffer, 0xa5));
  return *buffer;
}
