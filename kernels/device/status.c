#include "kernels/device/status.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static _Thread_local char message[MESSAGE_BYTES];

const char *status_message(void) { return message; }

void status_describe(const char *format, ...) {
  char next[MESSAGE_BYTES] = "";
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(next, sizeof next, format, arguments);
  va_end(arguments);
  memcpy(message, next, sizeof message);
}
