"""Declares a test that is a shell script on top of testing.sh."""

load("@env//:defs.bzl", "PREFIX")

def shell_test(name, src = None, data = [], **kwargs):
    native.sh_test(
        name = name,
        srcs = [src or name + ".sh"],
        data = data + ["//tools:shell_testing"],
        env = {"RUNGS_PREFIX": PREFIX},
        **kwargs
    )
