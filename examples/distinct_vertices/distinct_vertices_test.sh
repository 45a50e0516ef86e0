#!/usr/bin/env bash
# The example against sort -u.
source tools/testing.sh
program=$root/examples/distinct_vertices/distinct_vertices

test_each_vertex_comes_once() {
  awk 'BEGIN { for (i = 0; i < 20000; i++) print i * 7919 % 5003, i * i % 10007 }' >edges
  echo 0 18446744073709551615 >>edges
  exits 0 "$program" edges
  same "$(sort out)" "$(tr ' ' '\n' <edges | sort -u)"
}

test_an_edge_needs_two_ends() {
  printf '1 2\n3\n' >edges
  refuses 1 "line 2" edges
}

run_tests
