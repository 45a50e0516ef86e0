#!/usr/bin/env bash
# Placement and the lock-free tree end with a clear message where they cannot go on.
source tools/testing.sh

test_full_storage() {
  exits 3 rungs run 0805 --op place --n 1000 --set scale=0.5
  has err "the storage is full: 512 slots cannot hold 1000 keys"
}

test_a_long_run_of_equal_keys() {
  exits 2 rungs run 0805 --op place --keys equal --n 2^16 --set reach=1000
  has err "a long run of equal keys"
  exits 0 rungs run 0805 --op place --keys equal --n 900 --set reach=1000 --format csv
  has out "max_displacement=899"
}

test_oversampling_shortens_displacements() {
  exits 0 rungs run 0805 --op place --n 2^18 --set sample=255 --set oversample=1,64 --format csv
  read -r plain even < <(grep -o 'mean_displacement=[^;]*' out | cut -d= -f2 | paste -sd' ')
  awk "BEGIN { exit !($even < 1 && $plain > 10) }"
}

test_an_exhausted_pool() {
  exits 3 rungs run 1001 --op insert --n 1000 --set pool=0.5
  has err "the pool of 500 nodes ran out"
}

test_a_chain() {
  exits 2 rungs run 1001 --op insert --n 2^20 --set order=sorted --set depth=100
  has err "the tree reached 100 levels"
}

run_tests
