#!/usr/bin/env bash
# Shows that the harness can fail, with an experiment that goes wrong to order.
source tools/testing.sh
program=$root/experiments/tests/faulty_rungs
small=(run 9001 --n 100 --batch 1000 --format csv)

caught() {
  exits 1 rungs "${small[@]}" --set "fault=$1" --out wrong.h5
  has err "$2"
  has err "to repeat it: rungs run 9001"
  same "$(column verified)/$(column gops)" no/
  exits 0 rungs show wrong.h5 --format csv
  same "$(column verified)/$(column gops)/$(column seconds)" no//
}

test_without_a_fault_there_is_a_rate() {
  exits 0 rungs "${small[@]}"
  same "$(column verified)" yes
  [[ -n $(column gops) ]]
}

test_off_by_one() { caught off_by_one "answers differ from the oracle's; query 999"; }
test_one_answer_unwritten() { caught unwritten "got 2779096485"; }
test_a_write_past_the_end() { caught overrun "past the end"; }
test_right_only_while_untimed() { caught lazy "answers differ"; }

test_the_printed_command_repeats_it() {
  exits 1 rungs "${small[@]}" --set fault=off_by_one --seed 7 --keys zipf
  grep WRONG err >first
  read -ra words < <(sed -n 's/.*to repeat it: rungs //p' err)
  exits 1 rungs "${words[@]}"
  same "$(grep WRONG err)" "$(cat first)"
}

test_a_wrong_case_writes_no_answers() {
  exits 1 rungs "${small[@]}" --set fault=off_by_one --answers answers.txt
  [[ ! -e answers.txt ]]
}

test_check_fails_too() {
  exits 1 rungs check --small 9001
  has out "9001  FAILED"
}

test_a_crash_loses_only_its_own_case() {
  exits 3 rungs "${small[@]}" --set fault=none,crash,none
  has err "the worker process died"
  same "$(column verified)" "yes no yes"
}

test_a_hang_is_stopped() {
  exits 3 rungs "${small[@]}" --set fault=hang --timeout 1
  has err "stopped after 1 s"
}

test_an_interrupt_keeps_finished_cases() {
  "$program" "${small[@]}" --set fault=none,hang --out part.h5 >out 2>err &
  local pid=$!
  until rungs show part.h5 --format csv 2>&1 | grep -q ',yes,'; do sleep 0.2; done
  kill -TERM "$pid"
  exits 143 wait "$pid"
  exits 0 rungs show part.h5 --format csv
  same "$(column params)" fault=none
}

run_tests
