#!/usr/bin/env bash
# Prints the prefix of the conda environment that FILE describes, creating it if need be.
# Usage: environment.sh FILE
#
# The prefix is named after a hash of FILE, so checkouts with the same pins share one
# environment and a change of pins gets a new one. RUNGS_CACHE moves them all.
set -euo pipefail

fail() {
  echo "rungs: $*" >&2
  exit 2
}

spec=$1
cache=${RUNGS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rungs}
prefix=$cache/env-$(sha256sum <"$spec" | cut -c1-12)
ready=$prefix/.rungs-ready

if [[ ! -e $ready ]]; then
  [[ $prefix == /* && $prefix != *[[:space:]]* ]] ||
    fail "nvcc cannot run from '$prefix': set RUNGS_CACHE to an absolute path without spaces"
  installer=$(type -P micromamba mamba conda | head -n 1) || true
  [[ -n $installer ]] ||
    fail "none of micromamba, mamba and conda is on PATH. micromamba is one file and needs no root:" \
      "see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html"

  mkdir -p "$cache"
  exec 9>"$prefix.lock"
  flock 9
  if [[ ! -e $ready ]]; then
    echo "rungs: creating the environment of $(basename "$spec") in $prefix" \
      "with $(basename "$installer"). This happens once, and takes a few minutes and up to 4 GB." >&2
    rm -rf "$prefix" # what an interrupted attempt left
    CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
      "$installer" env create --quiet --prefix "$prefix" --file "$spec" >&2 </dev/null ||
      fail "$(basename "$installer") could not create $prefix"
    touch "$ready"
  fi
fi
echo "$prefix"
