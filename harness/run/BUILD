package(default_visibility = ["//harness:__subpackages__"])

cc_library(
    name = "devices",
    srcs = ["devices.c"],
    hdrs = ["devices.h"],
    visibility = ["//visibility:public"],
    deps = [
        "//harness:stamp",
        "//harness/text",
        "//kernels/device",
    ],
)

cc_library(
    name = "run",
    srcs = [
        "provenance.c",
        "suite.c",
        "sweep.c",
        "worker.c",
    ],
    hdrs = [
        "provenance.h",
        "suite.h",
        "sweep.h",
        "worker.h",
    ],
    deps = [
        ":devices",
        "//harness:stamp",
        "//harness/data",
        "//harness/measure",
        "//harness/results",
        "//harness/text",
        "//harness/workloads",
    ],
)
