load("//tools:kernels.bzl", "kernel_folder")

kernel_folder(
    name = "blocks",
    uses = ["device"],
)

# The label of release 1.1.0.
alias(
    name = "host",
    actual = "//experiments/compat",
    visibility = ["//visibility:public"],
)

cc_test(
    name = "steps_test",
    srcs = ["steps_test.c"],
    deps = [
        ":blocks",
        "//tools:testing",
    ],
)
