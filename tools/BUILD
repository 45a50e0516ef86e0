load(":cuda.bzl", "cuda_archs")

package(default_visibility = ["//visibility:public"])

exports_files([
    "bundle.sh",
    "exec.sh",
])

filegroup(
    name = "generators",
    srcs = [
        "embed.sh",
        "flatten.awk",
        "program.sh",
        "rung.sh",
    ],
)

# local: this machine's GPUs. all: every supported one. Or a list such as 80,90.
cuda_archs(
    name = "cuda_archs",
    build_setting_default = "local",
)
