#!/usr/bin/env bash
# Runs its arguments, so that a Bazel target can be a program together with its first arguments.
exec "$@"
