#!/usr/bin/env bash
# Links archives into one object whose other symbols are local, so that they cannot clash with a
# program's own or with its copy of the CUDA runtime.
# Usage: archive.sh OUT WILDCARD ARCHIVE...
set -euo pipefail

out=$1 exported=$2
shift 2
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
ld -r --force-group-allocation --whole-archive "$@" -o "$folder/rungs.o"
objcopy --strip-debug --wildcard --keep-global-symbol="$exported" "$folder/rungs.o"
ar rcsD "$out" "$folder/rungs.o"
