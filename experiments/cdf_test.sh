#!/usr/bin/env bash
# The easy mistakes of a sample CDF, with answers worked out by hand.
source tools/testing.sh

# Requires the same lines of "rank quantile" from both layouts, with all the keys as the sample.
both() {
  local expected=$1 number
  shift
  for number in 0803 0804; do
    same "$(answers "$number" --keys keys --queries queries --set sample=2^32-1 "$@")" "$expected"
  done
}

test_a_rank_is_a_bound_and_not_the_last_node_visited() {
  seq 10 10 70 >keys
  printf '%s\n' 25 35 >queries
  both "2 0.25,3 0.416666687"
}

test_a_rank_is_not_a_place_in_the_layout() {
  seq 10 10 90 >keys
  seq 10 10 100 >queries
  both "0 0,1 0.125,2 0.25,3 0.375,4 0.5,5 0.625,6 0.75,7 0.875,8 1,9 1"
}

test_a_sample_of_four_is_not_overrun() {
  printf '%s\n' 1 2 3 4 >keys
  printf '%s\n' 0 4 5 4294967295 >queries
  both "0 0,3 1,4 1,4 1"
}

test_a_sample_of_one() {
  echo 5 >keys
  printf '%s\n' 4 5 6 >queries
  both "0 0,0 0,1 1"
}

test_the_depth_of_a_sample_just_under_a_power_of_two() {
  seq 1 2097151 >keys
  printf '%s\n' 1 1048576 2097151 2097152 >queries
  for number in 0803 0804; do
    answers "$number" --keys keys --queries queries --set sample=2^21-1 >/dev/null
    same "$(cut -d' ' -f1 answers.txt | paste -sd,)" 0,1048575,2097150,2097151
  done
}

test_wide_keys_do_not_pass_through_a_double() {
  printf '%s\n' 1152921504606846976 1152921504606846980 1152921504606846984 >keys
  printf '%s\n' 1152921504606846977 1152921504606846981 >queries
  both "1 0.125,2 0.625" --type u64
}

test_the_error_is_reported_beside_its_bound() {
  exits 0 rungs run 0804 --keys lognormal --n 2^16 --batch 2^14 --set sample=1023 --format csv
  IFS=';=' read -r _ worst _ mean _ bound <<<"$(column metrics)"
  same "${bound:0:6}" 0.0424
  awk "BEGIN { exit !(0 < $mean && $mean < $worst && $worst < $bound) }"
}

run_tests
