#!/usr/bin/env bash
# Typesets a Typst source, which finds NAME.svg and NAME.json beside it for each NAME.h5.
# Usage: typeset.sh RUNGS SOURCE PDF NAME.h5...
set -euo pipefail

rungs=$1 source=$2 pdf=$3
shift 3
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
for results; do
  name=$folder/$(basename "$results" .h5)
  "$rungs" plot "$results" --out "$name.svg" 2>"$folder/notes" || { cat "$folder/notes" >&2 && exit 1; }
  "$rungs" show "$results" --format json >"$name.json"
done
cp -L "$source" "$folder/paper.typ"
typst compile --creation-timestamp 0 --ignore-system-fonts "$folder/paper.typ" "$pdf"
