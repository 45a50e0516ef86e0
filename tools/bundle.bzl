"""Packs a program and its libraries into a relocatable archive."""

load("@env//:defs.bzl", "PREFIX")

def _every_gpu_impl(settings, _attr):
    archs = settings["//tools:cuda_archs"]
    return {"//tools:cuda_archs": "all" if archs == "local" else archs}

# A bundle runs on other machines than this one, so it gets code for every GPU by default.
_every_gpu = transition(implementation = _every_gpu_impl, inputs = ["//tools:cuda_archs"], outputs = ["//tools:cuda_archs"])

def _bundle_impl(ctx):
    args = ctx.actions.args()
    args.add_all([ctx.outputs.out, ctx.files.program[0], "bin/rungs"])
    for target, folder in ctx.attr.files.items():
        for file in target.files.to_list():
            args.add_all([file, folder + "/" + (file.basename if folder == "lib" else file.short_path)])
    ctx.actions.run(
        executable = ctx.file._script,
        arguments = [args],
        inputs = ctx.files.program + ctx.files.files,
        outputs = [ctx.outputs.out],
        env = {"PATH": PREFIX + "/bin:/usr/bin:/bin"},
        mnemonic = "Bundle",
    )

bundle = rule(
    implementation = _bundle_impl,
    attrs = {
        "files": attr.label_keyed_string_dict(allow_files = True, doc = "The folder of the bundle that each goes in."),
        "out": attr.output(mandatory = True),
        "program": attr.label(cfg = _every_gpu, mandatory = True),
        "_script": attr.label(default = "//tools:bundle.sh", allow_single_file = True),
    },
)
