#!/usr/bin/env bash
# Runs the short conformance suite under Oclgrind, which reports bad accesses, races and barriers
# that not all threads reach. It exits 0 whatever it finds, so any report at all is a failure.
# Usage: simulate.sh RUNGS [EXPERIMENT...]
set -euo pipefail

log=$(mktemp)
trap 'rm -f "$log"' EXIT
# Its optimiser and its inliner make instructions that its interpreter lacks. Large blocks are very
# slow in it, so 0903 runs only with a small order.
oclgrind --build-options '-cl-opt-disable -Dalways_inline=noinline' --data-races --check-api --log "$log" \
  --max-wgsize 64 "$1" check --small --device opencl "${@:2}"
head -n 40 "$log"
[[ ! -s $log ]]
