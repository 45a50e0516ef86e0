"""Makes a static library that holds all its dependencies and shows only some symbols."""

load("@env//:defs.bzl", "PREFIX")

def _sealed_archive_impl(ctx):
    linked = [
        library.pic_static_library or library.static_library
        for linker_input in ctx.attr.library[CcInfo].linking_context.linker_inputs.to_list()
        for library in linker_input.libraries
    ]
    archives = [archive for archive in linked if archive]
    ctx.actions.run(
        executable = ctx.file._script,
        arguments = [ctx.outputs.out.path, ctx.attr.exported] + [archive.path for archive in archives],
        inputs = archives,
        outputs = [ctx.outputs.out],
        env = {"PATH": PREFIX + "/bin:/usr/bin:/bin"},
        mnemonic = "Archive",
    )

sealed_archive = rule(
    implementation = _sealed_archive_impl,
    attrs = {
        "exported": attr.string(mandatory = True, doc = "A wildcard for the symbols that stay global."),
        "library": attr.label(providers = [CcInfo], mandatory = True),
        "out": attr.output(mandatory = True),
        "_script": attr.label(default = "//tools:archive.sh", allow_single_file = True),
    },
)
