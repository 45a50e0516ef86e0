#include "harness/measure/allocations.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "harness/base/notes.h"
#include "harness/measure/checksum.launch.h"
#include "kernels/device/launch.h"

extern const Program checksum_program;

// The byte is not POISON, so that a stray copy of unwritten memory shows too.
enum { BAND_BYTES = 4096, BAND_BYTE = 0x5b };

// Oclgrind and compute-sanitizer report any access outside an allocation, reads too. A band would
// hide it from them.
static size_t band_bytes(const Device *device) {
  bool watched =
      strstr(device_info(device)->name, "Oclgrind") || getenv("NV_SANITIZER_INJECTION_PORT_BASE");
  return watched ? 0 : BAND_BYTES;
}

static void free_from(Allocations *all, u32 first) {
  while (all->held > first) device_free(all->device, &all->at[--all->held].whole);
}

// Allocates `to->bytes`, with `before` and `after` more at its two ends, which it fills.
static Status allocate(Allocations *all, const char *name, size_t before, size_t after,
                       Buffer *to) {
  const DeviceInfo *info = device_info(all->device);
  size_t bytes = before + to->bytes + after;
  free_from(all, all->count);
  u64 total = bytes;
  for (u32 i = 0; i < all->count; i++) total += all->at[i].whole.bytes;
  Allocation *added = &all->at[all->count];
  *added = (Allocation){.name = name};
  all->held = ++all->count;
  Status status = total > info->memory_bytes ? STATUS_MEMORY
                                             : device_allocate(all->device, bytes, &added->whole);
  if (status == STATUS_MEMORY) {
    return FAIL(status,
                "it does not fit on %s: it needs %" PRIu64
                " bytes or more, %zu in one buffer, and "
                "the device has %" PRIu64 " in all, %" PRIu64 " in one buffer",
                info->name, total, to->bytes, info->memory_bytes, info->allocation_bytes);
  }
  TRY(status);
  *to = added->used = buffer_slice(added->whole, before, to->bytes);
  TRY(device_fill(all->device, buffer_slice(added->whole, 0, before), BAND_BYTE));
  return device_fill(all->device, buffer_after(added->whole, bytes - after), BAND_BYTE);
}

static Status checksum_of(const Allocations *all, Buffer whole, u32 *sum) {
  if (whole.bytes == 0) return STATUS_OK;
  Module module = {all->device, &checksum_program, KEY_U32};
  TRY(device_fill(all->device, all->sum, 0));
  TRY(LAUNCH(checksum, &module, device_shape(all->device, whole.bytes, 32), .bytes = whole,
             .count = whole.bytes, .sum = all->sum));
  return device_download(all->device, sum, all->sum);
}

static Status upload(Allocations *all, const char *name, Array from, size_t before) {
  if (!all->sum.bytes) TRY(device_allocate(all->device, sizeof(u32), &all->sum));
  TRY(allocate(all, name, before, 0, &(Buffer){.bytes = array_bytes(from)}));
  Allocation *added = &all->at[all->count - 1];
  double start = seconds_now();
  TRY(device_upload(all->device, added->used, from.data));
  added->seconds = seconds_now() - start;
  added->is_input = true;
  added->from = from;
  return checksum_of(all, added->whole, &added->checksum);
}

Status allocate_input(Allocations *all, const char *name, Array from, u32 offset, Buffer *to,
                      double *seconds) {
  size_t before = (size_t)offset * from.width;
  const Allocation *input = &all->at[all->count];
  if (all->count < all->held && input->from.data == from.data &&
      input->used.bytes == array_bytes(from) && input->whole.bytes == before + input->used.bytes) {
    all->count++;
  } else {
    TRY(upload(all, name, from, before));
  }
  *to = input->used;
  *seconds += input->seconds;
  return STATUS_OK;
}

Status allocate_output(Allocations *all, const char *name, size_t offset, Buffer *to) {
  size_t band = band_bytes(all->device);
  return to->bytes ? allocate(all, name, band + offset, band, to) : STATUS_OK;
}

static Status check_input(const Allocations *all, const Allocation *input) {
  u32 sum = 0;
  TRY(checksum_of(all, input->whole, &sum));
  if (sum == input->checksum) return STATUS_OK;
  return FAIL(STATUS_WRONG, "it changed its %s, which are an input", input->name);
}

// Each band is read from its far end, to say how far the writes reached.
static Status check_bands(Device *device, const Allocation *output) {
  size_t bytes = band_bytes(device);
  Buffer used = output->used;
  for (int past = 0; past < 2; past++) {
    u8 band[BAND_BYTES];
    size_t start = past ? used.offset + used.bytes : used.offset - bytes;
    TRY(device_download(device, band, buffer_slice(output->whole, start, bytes)));
    for (size_t reach = bytes; reach > 0; reach--) {
      if (band[past ? reach - 1 : bytes - reach] == BAND_BYTE) continue;
      return FAIL(STATUS_WRONG, "it wrote %s of its %s of %zu bytes, by %zu%s",
                  past ? "past the end" : "before the start", output->name, used.bytes, reach,
                  reach == bytes ? " or more" : "");
    }
  }
  return STATUS_OK;
}

Status allocations_check(const Allocations *all) {
  for (const Allocation *at = all->at; at < all->at + all->count; at++)
    TRY(at->is_input ? check_input(all, at) : check_bands(all->device, at));
  return STATUS_OK;
}

void allocations_hold(Allocations *all, u32 count) {
  free_from(all, count);
  all->count = 0;
}

void allocations_free(Allocations *all) {
  allocations_hold(all, 0);
  device_free(all->device, &all->sum);
}
