workspace(name = "rungs")

load("//tools:env.bzl", "env_repository", "require_pinned_bazel")

require_pinned_bazel()

env_repository(name = "env")

local_repository(
    name = "rules_cc",
    path = "tools/stubs/rules_cc",
)
