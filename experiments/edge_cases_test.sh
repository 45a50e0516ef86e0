#!/usr/bin/env bash
# Inputs of the kinds that have broken other search code, for every ordered search experiment.
source tools/testing.sh

# Usage: bounds TYPE KEYS QUERIES LOWER UPPER, each list joined by commas.
bounds() {
  tr , '\n' <<<"$2" >keys
  tr , '\n' <<<"$3" >queries
  for number in 0901 0902 0903 0904 0905 0906 0910; do
    local flags=("$number" --type "$1" --keys keys --queries queries)
    same "$number $(answers "${flags[@]}")" "$number $4"
    same "$number $(answers "${flags[@]}" --op upper_bound)" "$number $5"
  done
}

test_integers_are_not_compared_as_doubles() {
  bounds u64 1152921504606846976,1152921504606846977,1152921504606846978 1152921504606846977 1 2
}

test_the_largest_key_is_a_key() {
  local most=18446744073709551615
  bounds u64 "0,5,$most,$most" "0,$most" 0,2 1,4
}

test_differences_do_not_overflow() { bounds i32 -2100000000,7,2100000000 8,2100000000 2,2 2,3; }
test_no_keys() { bounds u32 "" 3 0 0; }
test_nans_are_last_and_equal() { bounds f64 2,4,nan,nan,nan 2,inf,nan 0,2,2 1,2,5; }
test_a_negative_nan_is_last_too() { bounds f32 -nan,1,-inf -inf,1 0,1 1,2; }
test_the_two_zeros_are_equal() { bounds f64 -1,0.0,-0.0,1 -0.0,0.0 1,1 3,3; }
test_unsorted_keys_are_sorted_first() { bounds u32 9,1,4 4 1 2; }

test_find_and_ranges() {
  printf '%s\n' 9 1 4 4 >keys
  printf '%s\n' 0 10 40 41 >values
  printf '%s\n' 4 5 9 >queries
  printf '%s\n' '2 9' '9 1' '4 4' '5 8' >ranges
  for number in 0703 0903 0906 0910; do
    same "$(answers "$number" --op find --keys keys --values values --queries queries)" 40,none,0
  done
  for number in 0903 0910; do
    same "$(answers "$number" --op range_count --keys keys --queries ranges)" 3,0,2,0
    same "$(answers "$number" --op range_sum --keys keys --values values --queries ranges)" 81,0,81,0
  done
}

# A split batch keeps no flag for a hit unless its value is 0.
test_a_value_of_zero_is_found_in_a_split_batch() {
  seq 0 2 9998 >keys
  sed 's/.*/0/' keys >values
  printf '%s\n' 4000 4001 >queries
  same "$(answers 0906 --op find --keys keys --values values --queries queries)" 0,none
  same "$(answers 0703 --keys keys --values values --queries queries --set buckets=4)" 0,none
}

test_a_batch_that_falls_into_one_bucket() {
  seq 50000 >keys
  seq 20000 | sed 's/.*/777/' >queries
  answers 0906 --keys keys --queries queries --set groups=4 >/dev/null
  same "$(sort -u answers.txt)" 776
}

run_tests
