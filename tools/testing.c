#include "tools/testing.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void assert_has(const char *text, const char *part) {
  if (!strstr(text, part)) fail_msg("'%s' does not say '%s'", text, part);
}

const char *testing_path(const char *name) {
  static char path[PATH_MAX];
  const char *folder = getenv("TEST_TMPDIR");
  snprintf(path, sizeof path, "%s/%s", folder ? folder : P_tmpdir, name);
  return path;
}

// A sandbox has no home folder for PoCL to keep its kernels in.
__attribute__((constructor)) static void place_kernel_cache(void) {
  setenv("POCL_CACHE_DIR", testing_path("pocl"), 0);
}

// LeakSanitizer looks for this name.
// NOLINTBEGIN(bugprone-reserved-identifier,misc-use-internal-linkage)
const char *__lsan_default_options(void) {
  return "suppressions=tools/leaks.txt:print_suppressions=0";
}
// NOLINTEND(bugprone-reserved-identifier,misc-use-internal-linkage)
