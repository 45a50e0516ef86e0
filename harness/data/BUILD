package(default_visibility = [
    "//examples:__subpackages__",
    "//harness:__subpackages__",
])

cc_library(
    name = "data",
    srcs = glob(
        ["*.c"],
        exclude = ["*_test.c"],
    ),
    hdrs = glob(["*.h"]),
    copts = ["-fopenmp"],
    deps = [
        "//harness/text",
        "@env//:openmp",
        "@env//:xxhash",
    ],
)
