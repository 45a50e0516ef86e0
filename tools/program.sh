#!/usr/bin/env bash
# Prints the C file that defines a Program: a kernel's source for OpenCL and its fatbins for CUDA.
# Usage: program.sh NAME SOURCE FATBIN32 FATBIN64
set -euo pipefail

name=$1
source=$(awk -v follow=. -f tools/flatten.awk "$2")
echo '#include "kernels/device/device.h"'
tools/embed.sh "${name}_source" /dev/stdin <<<"$source"
tools/embed.sh "${name}_32" "$3"
tools/embed.sh "${name}_64" "$4"
echo "const Program $name = {${name}_source, ${name}_32, ${name}_64};"
