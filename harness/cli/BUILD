load("//tools:testing.bzl", "shell_test")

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

shell_test(
    name = "cli_test",
    data = ["//:rungs"],
)

shell_test(
    name = "files_test",
    data = ["//:rungs"],
)
