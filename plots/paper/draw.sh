#!/usr/bin/env bash
# Draws every figure of the paper, as FOLDER/NAME.svg. gnuplot must be on PATH.
# Usage: draw.sh RUNGS RESULTS OTHER FOLDER. The last figure compares RESULTS with OTHER.
set -euo pipefail

# Links give the folders fixed names, so that no path enters a script.
RUNGS=$(realpath "$1")
export RUNGS LC_ALL=C.UTF-8
unset BUILD_WORKING_DIRECTORY # under `bazel run`, rungs would look for the links there
scripts=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
ln -s "$(realpath -m "$2")" "$work/results"
ln -s "$(realpath -m "$3")" "$work/other"
cp -L "$scripts"/*.{gp,awk} "$scripts/cases.sh" "$scripts/../looks.gp" "$work"
# gnuplot takes a command that fails for one with no cases, so a damaged file is refused here.
shopt -s nullglob
for results in "$2"/*.h5 "$3"/*.h5; do "$RUNGS" show "$results" >/dev/null; done
mkdir -p "$4"
for script in "$scripts"/*.gp; do
  name=$(basename "$script" .gp)
  [[ $name != common ]] || continue
  env -C "$work" gnuplot --default-settings common.gp "$name.gp" -e 'unset multiplot' >"$4/$name.svg"
done
