package(default_visibility = ["//visibility:public"])

filegroup(
    name = "kernel_headers",
    srcs = glob(["*.h"]) + ["//kernels/device:kernel_headers"],
)

# Blocks are headers, so that an experiment's hash covers every one that it uses.
cc_library(
    name = "host",
    hdrs = glob([
        "*_host.h",
        "*_layout.h",
    ]) + [
        "job.h",
        "op.h",
    ],
    deps = ["//kernels/device"],
)
