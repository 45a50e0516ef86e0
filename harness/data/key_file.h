// Reads keys, queries or values from a file, in SOSD's binary form or as text.
#ifndef HARNESS_DATA_KEY_FILE_H
#define HARNESS_DATA_KEY_FILE_H

#include "harness/data/array.h"

// The bytes a key of an SOSD file, or 0 for a text file. Fails if the file cannot be read.
Status key_file_width(const char *path, u32 *width);

enum { ANY_PER_LINE = 0 };

// Reads every number, in the file's order. They come in records of `per_record`: in text, a line.
Status key_file_read(const char *path, KeyType type, u32 per_record, Array *keys);

#endif
