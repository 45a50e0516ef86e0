load("@rules_cc//cc:cc_library.bzl", "cc_library")

package(default_visibility = ["//harness:__subpackages__"])

cc_library(
    name = "run",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//harness:experiment",
        "//harness:stamp",
        "//harness/data",
        "//harness/measure",
        "//harness/results",
        "//harness/text",
        "//harness/workloads",
    ],
)
