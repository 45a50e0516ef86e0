load("//tools:bundle.bzl", "bundle")

cc_binary(
    name = "rungs",
    visibility = ["//visibility:public"],
    deps = [
        "//experiments:registry",
        "//harness:checkout_stamp",
        "//harness/cli",
    ],
)

cc_binary(
    name = "bundled_rungs",
    tags = ["manual"],
    deps = [
        "//experiments:registry",
        "//harness:bundle_stamp",
        "//harness/cli",
    ],
)

bundle(
    name = "dist",
    out = "rungs.tar.gz",
    files = {
        "@env//:bundled_libraries": "lib",
    },
    program = ":bundled_rungs",
)
