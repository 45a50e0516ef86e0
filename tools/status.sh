#!/usr/bin/env bash
# Tells Bazel which commit is being built, and whether the tree differs from it.
set -euo pipefail

commit=unknown dirty=1
if [[ -e .git ]] && head=$(git rev-parse --verify --quiet HEAD); then
  commit=$head
  [[ -n $(git --no-optional-locks status --porcelain) ]] || dirty=0
fi
echo "STABLE_COMMIT $commit"
echo "STABLE_DIRTY $dirty"
