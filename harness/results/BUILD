package(default_visibility = ["//harness:__subpackages__"])

cc_library(
    name = "results",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ),
    hdrs = glob(["*.h"]),
    deps = [
        "//harness:stamp",
        "//harness/text",
        "//plots",
        "@env//:hdf5",
    ],
)
