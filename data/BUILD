load("//tools:testing.bzl", "shell_test")

RESULTS = glob(["*.h5"])

exports_files(RESULTS)

filegroup(
    name = "results",
    srcs = RESULTS + glob(["h200/*.h5"]) + ["python.csv"],
    visibility = ["//visibility:public"],
)

shell_test(
    name = "published_test",
    data = [
        "python.csv",
        "//:rungs",
        "//paper:artifact",
    ] + glob(["release_1_1/*.h5"]),
)
