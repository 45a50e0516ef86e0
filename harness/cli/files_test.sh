#!/usr/bin/env bash
# Keys and queries from files.
source tools/testing.sh

# Writes little-endian numbers of WIDTH bytes, each under 256.
numbers() {
  local width=$1 number
  shift
  for number; do
    printf '%b' "\\x$(printf %02x "$number")"
    head -c $((width - 1)) /dev/zero
  done
}

test_sosd_files_of_both_widths() {
  for width in 4 8; do
    (numbers 8 3 && numbers $width 10 20 30) >keys
    (numbers 8 2 && numbers $width 25 10) >queries
    same "$(answers 0904 --keys keys --queries queries)" 2,0
    has out "type=u$((8 * width))"
  done
}

test_a_cut_sosd_file() {
  (numbers 8 3 && numbers 4 10 20) >cut_uint32
  refuses 2 "not a whole SOSD file" run 0904 --keys cut_uint32
}

test_text_as_people_save_it() {
  printf '\xef\xbb\xbf# keys\r\n 30\r\n\r\n010\t\r\n+20' >'my kéys, sorted.txt'
  printf '25\n10\n' >queries
  same "$(answers 0904 --keys 'my kéys, sorted.txt' --queries queries)" 2,0
  has err "is not sorted"
}

test_nothing_is_wrapped_rounded_or_dropped() {
  for bad in -1 4294967296 1.5 12x; do
    printf '1\n%s\n' $bad >keys
    refuses 2 "keys, line 2" run 0904 --keys keys
    has err "$bad"
  done
}

run_tests
