#include "harness/results/replace.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "harness/text/text.h"

Status write_failure(const char *path) {
  bool bad_path = errno == ENOENT || errno == ENOTDIR || errno == EISDIR || errno == ENAMETOOLONG;
  return FAIL(bad_path ? STATUS_INPUT : STATUS_DISK, "cannot write %s: %s", path, strerror(errno));
}

Status replace_file(const char *path, Status (*write)(const char *temporary, const void *context),
                    const void *context) {
  struct stat about;
  if (lstat(path, &about) == 0 && !S_ISREG(about.st_mode)) return write(path, context);

  char temporary[PATH_MAX + 32] = "";
  TEXT_APPEND(temporary, "%.*s.rungs-XXXXXX", (int)(text_file_name(path) - path), path);
  int file = mkstemp(temporary);
  if (file < 0) return write_failure(path);
  mode_t mask = umask(0);
  umask(mask);
  Status status = write(temporary, context);
  if (status == STATUS_OK &&
      (fchmod(file, 0666 & ~mask) != 0 || fsync(file) != 0 || rename(temporary, path) != 0)) {
    status = write_failure(path);
  }
  close(file);
  if (status != STATUS_OK) unlink(temporary);
  return status;
}
