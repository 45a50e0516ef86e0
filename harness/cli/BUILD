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
        "//harness/rodinia",
        "//harness/run",
        "//harness/run:devices",
        "//harness/text",
    ],
    alwayslink = True,
)
