load("//tools:testing.bzl", "shell_test")

RESULTS = glob(["*.h5"])

exports_files(RESULTS)

shell_test(
    name = "published_test",
    data = RESULTS + [
        "//:README.md",
        "//:rungs",
    ],
)
