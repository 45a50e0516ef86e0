#!/usr/bin/env bash
# Tells Bazel which commit is being built, and whether the tree differs from it. A file that git
# does not track counts only among the sources, so that a figure or an input beside them does not.
set -euo pipefail

commit=unknown dirty=1
if [[ -e .git ]] && head=$(git rev-parse --verify --quiet HEAD); then
  commit=$head
  changed=$(git --no-optional-locks status --porcelain --untracked-files=no)
  added=$(git ls-files --others --exclude-standard -- experiments harness kernels plots tools)
  [[ -n $changed$added ]] || dirty=0
fi
echo "STABLE_COMMIT $commit"
echo "STABLE_DIRTY $dirty"
