load("@rules_cc//cc:cc_library.bzl", "cc_library")

cc_library(
    name = "cli",
    srcs = glob([
        "*.c",
        "*.h",
    ]),
    visibility = ["//visibility:public"],
    deps = [
        "//harness:stamp",
        "//harness/data",
        "//harness/results",
        "//harness/run",
        "//harness/text",
    ],
    alwayslink = True,
)
