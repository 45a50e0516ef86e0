load("//tools:experiment.bzl", "experiments")

NUMBERS = experiments(
    name = "registry",
    visibility = ["//:__pkg__"],
)

# `bazel run //experiments:0804` is `rungs run 0804`.
[sh_binary(
    name = number,
    srcs = ["//tools:exec.sh"],
    args = [
        "$(rootpath //:rungs)",
        "run",
        number,
    ],
    data = ["//:rungs"],
) for number in NUMBERS]
