#include "harness/data/key_file.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/data/keys.h"
#include "harness/text/lines.h"
#include "harness/text/text.h"

typedef struct {
  const char *path;
  FILE *stream;
  u32 width;  // 0 for text
  u64 count;  // SOSD only
} KeyFile;

static Status too_many(const char *path) {
  return FAIL(STATUS_INPUT, "%s holds more than 2^32 - 1 entries, which is the limit", path);
}

// An SOSD file is a little-endian u64 count and then that many keys. The name or the size gives
// their width.
static Status read_header(KeyFile *file, u64 bytes) {
  u32 named = text_ends_with(file->path, "_uint32")   ? 4
              : text_ends_with(file->path, "_uint64") ? 8
                                                      : 0;
  bool has_count = fread(&file->count, sizeof file->count, 1, file->stream) == 1;
  for (u32 width = 4; has_count && width <= 8 && !file->width; width *= 2) {
    bool exact = (bytes - 8) % width == 0 && (bytes - 8) / width == file->count;
    if (exact && (!named || named == width)) file->width = width;
  }
  if (file->width) return STATUS_OK;
  if (named) {
    return FAIL(STATUS_INPUT,
                "%s is not a whole SOSD file: it has %" PRIu64
                " bytes, and its header promises %" PRIu64 " keys of %u bytes after its own 8",
                file->path, bytes, has_count ? file->count : 0, named);
  }
  return STATUS_OK;
}

// Leaves the stream for the caller to close, if it is not NULL.
static Status open_file(KeyFile *file) {
  struct stat about;
  if (stat(file->path, &about) != 0) return read_failure(file->path);
  // A sweep may read the file more than once, which a pipe does not allow.
  if (!S_ISREG(about.st_mode)) return FAIL(STATUS_INPUT, "%s is not a regular file", file->path);
  file->stream = fopen(file->path, "rb");
  return file->stream ? read_header(file, (u64)about.st_size) : read_failure(file->path);
}

static Status read_sosd(KeyFile *file, KeyType type, u32 per_record, Array *keys) {
  if (file->count && file->width != key_bytes(type)) {
    return FAIL(STATUS_INPUT, "%s holds %u-bit numbers, and type %s has %u bits", file->path,
                8 * file->width, key_type_names[type], 8 * key_bytes(type));
  }
  per_record = (u32)greater(per_record, 1);
  if (file->count % per_record) {
    return FAIL(STATUS_INPUT, "%s holds an odd count of numbers, and ranges need pairs",
                file->path);
  }
  if (file->count / per_record > UINT32_MAX) return too_many(file->path);
  TRY(array_reset(keys, file->count, key_bytes(type)));
  bool whole = fread(keys->data, keys->width, keys->count, file->stream) == keys->count;
  return whole ? STATUS_OK : read_failure(file->path);
}

static Status grow(Array *keys) {
  Array larger = {0};
  TRY(array_reset(&larger, 2 * keys->count, keys->width));
  memcpy(larger.data, keys->data, array_bytes(*keys));
  array_free(keys);
  *keys = larger;
  return STATUS_OK;
}

typedef struct {
  KeyType type;
  u32 per_record;
  Array *keys;  // its count is its room
  size_t count;
} Reading;

static Status take_line(char *line, size_t number, void *context) {
  (void)number;
  Reading *reading = context;
  size_t before = reading->count;
  for (const char *word = line_word(&line); word; word = line_word(&line)) {
    u64 bits = 0;
    TRY(key_parse(reading->type, word, &bits));
    if (reading->count == reading->keys->count) TRY(grow(reading->keys));
    array_set(*reading->keys, reading->count++, bits);
  }
  size_t found = reading->count - before;
  if (found && reading->per_record != ANY_PER_LINE && found != reading->per_record) {
    return FAIL(STATUS_INPUT, "expected %s, found %zu",
                reading->per_record == 1 ? "one number" : "two numbers", found);
  }
  return reading->count / greater(reading->per_record, 1) > UINT32_MAX ? too_many("it") : STATUS_OK;
}

static Status read_text(KeyFile *file, KeyType type, u32 per_record, Array *keys) {
  TRY(array_reset(keys, 1024, key_bytes(type)));
  Reading reading = {type, per_record, keys, 0};
  TRY(lines_read(file->path, take_line, &reading));
  keys->count = reading.count;
  return STATUS_OK;
}

Status key_file_width(const char *path, u32 *width) {
  KeyFile file = {.path = path};
  Status status = open_file(&file);
  if (file.stream) fclose(file.stream);
  *width = file.width;
  return status;
}

Status key_file_read(const char *path, KeyType type, u32 per_record, Array *keys) {
  KeyFile file = {.path = path};
  Status status = open_file(&file);
  if (status == STATUS_OK)
    status = (file.width ? read_sosd : read_text)(&file, type, per_record, keys);
  if (file.stream) fclose(file.stream);
  return status;
}
