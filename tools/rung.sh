#!/usr/bin/env bash
# Prints the C file that ties an experiment's driver to its kernels and to the hash of both.
# Usage: rung.sh ID FOLDER [FATBIN32 FATBIN64]
set -euo pipefail

id=$1 folder=$2
flatten() { awk -v follow="^(kernels/blocks/|kernels/device/(dialect|types).h|$folder/)" -f tools/flatten.awk "$@"; }

hash=$(flatten "$folder/kernel.cu" "$folder/driver.c" | sha256sum | cut -c1-16)
echo '#include "harness/registry.h"'
program=0
if (($# > 2)); then
  tools/embed.sh "source_$id" <(flatten "$folder/kernel.cu")
  tools/embed.sh "fatbin32_$id" "$3"
  tools/embed.sh "fatbin64_$id" "$4"
  program="source_$id, fatbin32_$id, fatbin64_$id"
fi
echo "extern const Experiment experiment_$id;"
echo "const Rung rung_$id = {\"$id\", \"$hash\", &experiment_$id, {$program}};"
