# These go in the bundle, and are built from there. //tools:bundle_test runs the one for OpenCL.
filegroup(
    name = "sources",
    srcs = [
        "search_cuda.c",
        "search_opencl.c",
        "search_torch.py",
    ],
    visibility = ["//:__pkg__"],
)

# Inside a Bazel workspace, the library is one dependency.
cc_binary(
    name = "search_cuda",
    srcs = ["search_cuda.c"],
    deps = [
        "//kernels/lib",
        "@env//:cudart",
    ],
)

cc_binary(
    name = "search_opencl",
    srcs = ["search_opencl.c"],
    deps = [
        "//kernels/lib",
        "@env//:opencl",
    ],
)
