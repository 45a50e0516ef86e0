#!/usr/bin/env bash
# The published results open whole, which also holds later releases to their format.
source tools/testing.sh

# Usage: is_one_reproduction DEVICE FILE...
is_one_reproduction() {
  exits 0 rungs show "${@:2}" --columns device,verified,dirty,commit
  tail -n +2 out | sort -u >kinds
  same "$(cut -d, -f1-3 kinds)" "$1,yes,no"
}

test_every_file_is_verified_on_an_h100_from_one_clean_commit() {
  is_one_reproduction "NVIDIA H100 80GB HBM3" "$root"/data/*.h5
}

test_every_run_has_a_file() {
  exits 0 rungs reproduce --paper "$root" --scale full --dry-run
  same "$(basename -as .h5 "$root"/data/*.h5 | sort)" "$(cut -d: -f1 out | sort)"
}

test_the_python_benchmark_is_from_that_commit() {
  exits 0 rungs show "$root/data/ladder.h5" --columns commit
  same "$(grep -vc "$(tail -n 1 out)" "$root/data/python.csv")" 1
}

test_the_second_card_is_from_one_clean_commit() {
  is_one_reproduction "NVIDIA H200" "$root"/data/h200/*.h5
}

# The paper and the manual name the claim that fails.
test_the_second_card_fails_only_the_claim_that_0906_passes_the_read_limit() {
  exits 1 rungs claims "$root/data/h200" --paper "$root" --headline
  has out "hold, 1 fail, 0 are not"
  grep '^fails' out >failed
  has failed "A split batch passes the limit"
}

test_the_results_of_release_1_1_0_open_whole() {
  is_one_reproduction "NVIDIA H200" "$root"/data/release_1_1/*.h5
  same "$(($(wc -l <out) - 1))" 856
}

run_tests
