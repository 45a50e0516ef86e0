load("//tools:testing.bzl", "shell_test")

package(default_visibility = ["//harness:__subpackages__"])

cc_library(
    name = "rodinia",
    srcs = glob(["*.c"]),
    hdrs = glob(["*.h"]),
    deps = [
        "//harness:experiment",
        "//harness/data",
        "//harness/measure",
        "//harness/results",
        "//harness/run:devices",
        "//harness/text",
    ],
)

shell_test(
    name = "rodinia_test",
    data = ["//:rungs"],
)
