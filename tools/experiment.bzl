"""Turns each expt_NNNN folder into a library, and a set of them into a rungs program."""

load("@rules_cc//cc:cc_library.bzl", "cc_library")
load(":cuda.bzl", "nvcc")

_BLOCKS = "//kernels/blocks:kernel_headers"

def _experiment(number):
    folder = "expt_" + number
    headers = native.glob([folder + "/*.h"], allow_empty = True)
    kernel = folder + "/kernel.cu"
    objects = []
    fatbins = []
    if folder + "/kernel.h" in headers:
        # CUDA C++ with host code of its own, linked into the program.
        objects = [folder + "/kernel.pic.o"]
        nvcc(name = folder + "_object", src = kernel, hdrs = headers + [_BLOCKS], out = objects[0], flags = ["-c", "-Xcompiler=-fPIC"])
    else:
        for bits in ["32", "64"]:
            fatbins.append("%s/kernel%s.fatbin" % (folder, bits))
            nvcc(name = folder + "_fatbin" + bits, src = kernel, hdrs = headers + [_BLOCKS], out = fatbins[-1], flags = ["-fatbin", "-DKEY_BITS=" + bits])

    native.genrule(
        name = folder + "_rung",
        srcs = [kernel, folder + "/driver.c", _BLOCKS] + headers + fatbins,
        outs = [folder + "/rung.c"],
        cmd = " ".join(["tools/rung.sh", number, native.package_name() + "/" + folder] + ["$(location %s)" % f for f in fatbins] + ["> $@"]),
        tools = ["//tools:generators"],
    )
    cc_library(
        name = folder,
        srcs = [folder + "/driver.c", folder + "/rung.c"] + headers + objects,
        local_defines = ["EXPERIMENT_SYMBOL=experiment_" + number],
        linkstatic = True,
        deps = ["//harness:experiment", "//kernels/blocks:host"],
    )

def experiments(name, **kwargs):
    """Builds this package's expt_* folders, and the registry of them that the harness reads.

    Args:
      name: the library to link beside //harness/cli.
      **kwargs: passed to that library.

    Returns:
      The experiments' numbers, as strings.
    """
    numbers = [path[len("expt_"):-len("/driver.c")] for path in native.glob(["expt_*/driver.c"])]
    for number in numbers:
        _experiment(number)
    lines = ['#include "harness/registry.h"']
    lines += ["extern const Rung rung_%s;" % number for number in numbers]
    lines.append("const Rung *const rungs[] = {%s NULL};" % "".join(["&rung_%s, " % number for number in numbers]))
    native.genrule(name = name + "_source", outs = [name + ".c"], cmd = "echo '%s' > $@" % "\n".join(lines))
    cc_library(
        name = name,
        srcs = [name + ".c"],
        alwayslink = True,
        linkstatic = True,
        deps = [":expt_" + number for number in numbers] + ["//harness:experiment"],
        **kwargs
    )
    return numbers
