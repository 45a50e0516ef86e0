#!/usr/bin/env bash
# Runs `rungs check` on one experiment. One for CUDA alone passes by saying so where there is none.
source tools/testing.sh
number=$1

test_conformance() {
  local status=0
  rungs check "$number" ${RUNGS_SMALL:+--small} >out 2>err || status=$?
  cat out
  if ((status != 0)); then
    same "$status" 2
    has out "$number does not run on opencl"
  fi
  has out ", 0 failed"
}

run_tests
