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
test_an_index_planned_too_small() { caught short_index "past the end of its index of 64 bytes, by 36"; }
test_a_write_before_the_index() { caught before_index "before the start of its index of 64 bytes, by 8"; }
test_a_write_past_the_scratch() { caught short_scratch "past the end of its scratch"; }
test_a_changed_query() { caught changed_query "it changed its queries"; }
test_right_only_while_untimed() { caught lazy "answers differ"; }

# The last key of many, which no query of so few is likely to notice.
test_a_changed_key() {
  exits 1 rungs run 9001 --n 100003 --batch 1 --type u32,u64 --offset 0,3 --set fault=changed_key
  same "$(grep -c "it changed its keys" err)" 4
}

# Consecutive cases share their keys on the device.
test_changed_keys_do_not_reach_the_next_case() {
  exits 1 rungs run 9001 --n 100003 --batch 1 --set fault=none,changed_key,none --format csv
  same "$(column outcome)" "right wrong right"
}

test_no_guard_band_hides_a_read_from_oclgrind() {
  command -v oclgrind || return 0
  oclgrind --log log "$program" run 9001 --device opencl --n 4 --batch 1 --set fault=none >out 2>err
  [[ ! -s log ]]
  oclgrind --log log "$program" run 9001 --device opencl --n 4 --batch 1 --set fault=peek >out 2>err
  has log "Invalid read of size 4"
}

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

test_a_kernel_that_faults_or_never_ends_is_named() {
  exits 0 rungs "${small[@]}"
  exits 3 rungs "${small[@]}" --set fault=none,wild,endless,none --timeout 3 --out r.h5
  has err "9001 lower_bound u32 uniform n=100 batch=1000 fault=wild: "
  has err "fault=endless: it was stopped after 3 s"
  exits 0 rungs show r.h5 --format csv
  same "$(column outcome)" "right failed failed right"
  same "$(column failure)" " crash timeout "
  exits 0 rungs show r.h5 --format json
  same "$(grep -c '"failure": "timeout"' out)" 1
  exits 0 rungs show r.h5
  same "$(awk '$1 == 9001 { print $NF }' out | paste -sd' ')" "yes crash timeout yes"
}

# Ctrl-C goes to the whole process group, and a scheduler's SIGTERM only to the parent.
test_an_interrupt_keeps_finished_cases() {
  for signal in INT:-:130 TERM::143; do
    IFS=: read -r name group status <<<"$signal"
    setsid "$program" "${small[@]}" --set fault=none,hang --out "$name.h5" >out 2>err &
    until rungs show "$name.h5" --format csv 2>&1 | grep -q ',yes,'; do sleep 0.2; done
    kill -s "$name" -- "$group$!"
    exits "$status" wait $!
    exits 0 rungs show "$name.h5" --format csv
    same "$(column params)" fault=none
  done
}

test_the_printed_command_quotes_its_files() {
  # shellcheck disable=SC2016
  local name=$'it\'s $(touch hit) `touch hit`'
  printf 'a,"%s"\n1,2\n' "$name" >"$name"
  exits 1 rungs run 9001 --keys "$name" --column "$name" --batch 10 --set fault=off_by_one
  grep WRONG err >first
  exits 1 eval "$(sed -n 's/.*to repeat it: //p' err)"
  same "$(grep WRONG err)" "$(cat first)"
  [[ ! -e hit ]]
}

test_auto_says_once_why_it_passes_over_cuda() {
  export LD_LIBRARY_PATH=$root/experiments/tests/old_driver
  local flags=(run 9001 --n 100 --batch 1000 --set "fault=hang,none" --timeout 2 --format csv)
  exits 3 rungs "${flags[@]}"
  same "$(column backend)/$(grep -c "not CUDA, as the NVIDIA driver is too old: it is for CUDA 11.4" err)" "opencl opencl/1"
  refuses 3 "--device cuda: the NVIDIA driver is too old" "${flags[@]}" --device cuda
}

run_tests
