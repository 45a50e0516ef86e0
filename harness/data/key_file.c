#include "harness/data/key_file.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "harness/data/keys.h"
#include "harness/text/text.h"

typedef struct {
  const char *path;
  FILE *stream;
  u32 width;  // 0 for text
  u64 count;  // SOSD only
} KeyFile;

static Status unreadable(const char *path) {
  return FAIL(STATUS_INPUT, "cannot read %s: %s", path, strerror(errno));
}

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
  return fseek(file->stream, 0, SEEK_SET) == 0 ? STATUS_OK : unreadable(file->path);
}

// Leaves the stream for the caller to close, if it is not NULL.
static Status open_file(KeyFile *file) {
  struct stat about;
  if (stat(file->path, &about) != 0) return unreadable(file->path);
  // A sweep may read the file more than once, which a pipe does not allow.
  if (!S_ISREG(about.st_mode)) return FAIL(STATUS_INPUT, "%s is not a regular file", file->path);
  file->stream = fopen(file->path, "rb");
  return file->stream ? read_header(file, (u64)about.st_size) : unreadable(file->path);
}

static Status read_sosd(KeyFile *file, KeyType type, u32 per_record, Array *keys) {
  if (file->count && file->width != key_bytes(type)) {
    return FAIL(STATUS_INPUT, "%s holds %u-bit numbers, and type %s has %u bits", file->path,
                8 * file->width, key_type_names[type], 8 * key_bytes(type));
  }
  if (file->count % per_record) {
    return FAIL(STATUS_INPUT, "%s holds an odd count of numbers, and ranges need pairs",
                file->path);
  }
  if (file->count / per_record > UINT32_MAX) return too_many(file->path);
  TRY(array_reset(keys, file->count, key_bytes(type)));
  bool whole = fread(keys->data, keys->width, keys->count, file->stream) == keys->count;
  return whole ? STATUS_OK : unreadable(file->path);
}

// Appends a line's numbers at `*count`. There is room for `per_record`.
static Status parse_line(char *line, size_t length, KeyType type, u32 per_record, Array keys,
                         size_t *count) {
  if (strlen(line) != length) {
    return FAIL(STATUS_INPUT, "a zero byte, so this is neither UTF-8 text nor a whole SOSD file");
  }
  line[strcspn(line, "#")] = '\0';
  size_t found = 0;
  char *rest = NULL;
  const char *spaces = " \t\r\n";
  for (char *word = strtok_r(line, spaces, &rest); word; word = strtok_r(NULL, spaces, &rest)) {
    u64 bits = 0;
    TRY(key_parse(type, word, &bits));
    if (found < per_record) array_set(keys, *count + found, bits);
    found++;
  }
  if (found && found != per_record) {
    return FAIL(STATUS_INPUT, "expected %s, found %zu",
                per_record == 1 ? "one number" : "the two ends of a range", found);
  }
  *count += found;
  return STATUS_OK;
}

static Status grow(Array *keys) {
  Array larger = {0};
  TRY(array_reset(&larger, 2 * keys->count, keys->width));
  memcpy(larger.data, keys->data, array_bytes(*keys));
  array_free(keys);
  *keys = larger;
  return STATUS_OK;
}

static Status read_text(KeyFile *file, KeyType type, u32 per_record, Array *keys) {
  TRY(array_reset(keys, 1024, key_bytes(type)));
  Status status = STATUS_OK;
  char *line = NULL;
  size_t line_bytes = 0;
  size_t count = 0;
  for (size_t number = 1; status == STATUS_OK; number++) {
    ssize_t length = getline(&line, &line_bytes, file->stream);
    if (length < 0) break;
    size_t mark = number == 1 && strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    status = parse_line(line + mark, (size_t)length - mark, type, per_record, *keys, &count);
    if (status != STATUS_OK)
      status_describe("%s, line %zu: %s", file->path, number, status_message());
    if (count / per_record > UINT32_MAX) status = too_many(file->path);
    if (status == STATUS_OK && count == keys->count) status = grow(keys);
  }
  free(line);
  keys->count = count;
  return status == STATUS_OK && !feof(file->stream) ? unreadable(file->path) : status;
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
