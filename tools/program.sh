#!/usr/bin/env bash
# Prints the C file that defines a Program: a kernel's source for OpenCL and its fatbins for CUDA.
# Usage: program.sh ROOT NAME SOURCE FATBIN32 FATBIN64, where ROOT is the top of Rungs' tree.
set -euo pipefail

root=$1 name=$2
source=$(awk -v root="$root" -f "$root/tools/flatten.awk" "$3")
echo '#include "kernels/device/device.h"'
"$root/tools/embed.sh" "${name}_source" /dev/stdin <<<"$source"
"$root/tools/embed.sh" "${name}_32" "$4"
"$root/tools/embed.sh" "${name}_64" "$5"
echo "const Program $name = {${name}_source, ${name}_32, ${name}_64};"
