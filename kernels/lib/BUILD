load("@rungs_version//:defs.bzl", "VERSION")
load("//python:packaging/package.bzl", "python_package")
load("//tools:archive.bzl", "sealed_archive")
load("//tools:kernels.bzl", "kernel_folder")
load("//tools:program.bzl", "kernel_program", "launch_headers")

package(default_visibility = ["//visibility:public"])

exports_files(["rungs.h"])

genrule(
    name = "pkg_config",
    srcs = ["rungs.pc.in"],
    outs = ["rungs.pc"],
    cmd = "sed s/@VERSION@/%s/ $< >$@" % VERSION,
)

# The Python package, beside the library. Put this folder of the runfiles on PYTHONPATH.
python_package(name = "rungs.py")

filegroup(
    name = "public_headers",
    srcs = [
        "rungs.h",
        "rungs.hpp",
        "//kernels/view:rungs_view.h",
    ],
)

kernel_folder(
    name = "internal",
    srcs = [kernel_program(
        name = name,
        src = src,
        blocks = ":headers",
    ) for name, src in [
        ("library_program", "kernel.cu"),
        ("packed_program", "rungs_packed.cu"),
    ]],
    tests = [
        "asking.*",
        "fixture.*",
    ],
    uses = [
        "buckets",
        "map",
        "packed",
        "ranges",
        "rows",
        "view",
        "window",
    ],
    deps = ["@env//:opencl"],
    alwayslink = True,
)

# The public target: #include "rungs.h". It links the sealed archive, so a program is free to have
# its own map_insert or device_open.
cc_library(
    name = "lib",
    srcs = ["librungs.a"],
    hdrs = [
        "rungs.h",
        "rungs.hpp",
    ],
    linkopts = [
        "-ldl",
        "-lrt",
        "-pthread",
    ],
    strip_include_prefix = "/kernels/lib",
    deps = [
        "//kernels/view:public",
        "@env//:opencl",
    ],
)

cc_binary(
    name = "librungs.so.1",
    additional_linker_inputs = ["exports.map"],
    linkopts = [
        "-Wl,-soname,librungs.so.1",
        "-Wl,--version-script=$(location exports.map)",
    ],
    linkshared = True,
    deps = [":internal"],
)

sealed_archive(
    name = "archive",
    out = "librungs.a",
    exported = "rungs_*",
    library = ":internal",
)

cc_library(
    name = "fixture",
    testonly = True,
    srcs = ["fixture.c"],
    hdrs = ["fixture.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":internal",
        "//tools:testing_device",
    ],
)

[cc_test(
    name = name,
    srcs = [name + ".c"],
    deps = [":fixture"],
) for name in [
    "contains_test",
    "opencl_objects_test",
    "plan_test",
    "route_test",
    "rungs_map_test",
    "rungs_test",
]]

[cc_test(
    name = name,
    srcs = [name + ".c"],
    deps = [
        ":fixture",
        "//harness/data",
    ],
) for name in [
    "narrow_test",
    "rows_test",
]]

cc_library(
    name = "asking",
    testonly = True,
    srcs = ["asking.c"],
    hdrs = ["asking.h"],
    visibility = ["//visibility:private"],
    deps = [
        ":fixture",
        "//harness/data",
    ],
)

[cc_test(
    name = name,
    srcs = [name + ".c"],
    deps = [":asking"],
) for name in [
    "any_card_test",
    "guide_test",
    "rungs_packed_test",
]]

cc_test(
    name = "guess_test",
    srcs = [
        "guess_test.c",
        kernel_program(
            name = "guess_test_program",
            src = "guess_test.cu",
            blocks = "//kernels/bisect:headers",
        ),
    ] + launch_headers(srcs = ["guess_test.cu"]),
    deps = [":asking"],
)

cc_test(
    name = "view_test",
    srcs = [
        "view_test.c",
        kernel_program(
            name = "view_test_program",
            src = "view_test.cu",
            blocks = "//kernels/view:headers",
        ),
    ] + launch_headers(srcs = ["view_test.cu"]),
    deps = [":fixture"],
)

cc_test(
    name = "hpp_test",
    srcs = [
        "hpp_test.cc",
        "rungs.h",
        "rungs.hpp",
    ],
    copts = ["-std=c++17"],
    deps = [
        "//tools:testing",
        "@env//:cudart",
    ],
)
