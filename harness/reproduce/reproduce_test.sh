#!/usr/bin/env bash
# `rungs reproduce` and `rungs claims`, on a small paper of their own.
source tools/testing.sh
export OCL_ICD_VENDORS=$RUNGS_PREFIX/etc/OpenCL/vendors

claim() { printf 'claim %s\nsays %s\nruns %s\nof %s\nover %s\nis %s within 10%%\n' "$@"; }

# Its published results are of the full scale.
make_paper() {
  mkdir -p 'a paper'/{paper,data/keys}
  seq 3000 >'a paper/data/keys/few.txt'
  cat >'a paper/paper/runs.txt' <<END
sizes  0901 --batch 100 | --n 100,400 | --n 100,200
file   0901 --keys data/keys/few.txt --batch 100 | |
second 0901 --device opencl | |
END
  {
    claim small 'The least is small' sizes 'n n=100' batch 'at most 1'
    claim large 'The greatest is large' sizes 'n n=max' batch 'at least 4'
    claim exact 'One is of 400' sizes 'n n=400' batch 'at least 4'
  } >'a paper/paper/claims.txt'
  exits 0 rungs run 0901 --batch 100 --n 100,400 --out 'a paper/data/sizes.h5'
  published=$(fingerprint 'a paper')
}
fingerprint() { find "$1" -type f -exec sha256sum {} + | sort; }
reproduce() { rungs reproduce --paper 'a paper' --device cpu "$@"; }

test_each_claim_gets_its_verdict_and_both_figures() {
  make_paper
  exits 1 reproduce --format csv
  same "$(column verdict)" "holds fails not testable here"
  same "$(column here)/$(column published)" "1 2 /1 4 4"
  has err "run 2 of 3"
  has err "skipped second"
  has err "runs with no published results: file second"
  lacks err "since changed"
  same "$(cd results/reproduce-quick && files)" "file.h5 sizes.h5"
  exits 1 rungs claims results/reproduce-quick --paper 'a paper'
  has out "1 hold, 1 fail, 1 are not testable here"
  exits 0 reproduce --scale full sizes
  has out "3 hold, 0 fail"
  same "$(fingerprint 'a paper')" "$published"
}

test_it_continues_and_repeats_nothing() {
  make_paper
  mkdir mine
  exits 0 rungs run 0901 --batch 100 --n 100,400 --out whole.h5 --device cpu
  cp whole.h5 mine/sizes.h5
  exits 0 reproduce --scale full --out mine
  exits 0 rungs show mine/sizes.h5 --columns seconds
  same "$(cat out)" "$(rungs show whole.h5 --columns seconds)"
  exits 0 rungs show mine/file.h5 --columns n
  same "$(column n)" 3000
  exits 2 reproduce --scale quick --out mine
  has err "name a new --out"
}

test_it_never_writes_among_the_published_results() {
  make_paper
  ln -s 'a paper/data' link
  mkdir linked && ln -s '../a paper/data/sizes.h5' linked
  for folder in 'a paper/data' 'a paper/data/new/deeper' link/ linked; do
    exits 2 reproduce --out "$folder"
    has err published
  done
  (cd link && exits 2 rungs reproduce --paper .. --device cpu && rm out err)
  same "$(fingerprint 'a paper')/$(cd link && files)" "$published/keys sizes.h5 sizes.svg"
}

# Runs share a worker, and the data that it holds, except those that name files.
test_each_run_has_the_data_that_it_would_have_alone() {
  make_paper
  local -A words=([a]='--keys normal --n 300' [b]='--keys normal --n 300 --queries misses'
    [c]='--keys data/keys/few.txt' [d]='--keys dense --n 300' [e]='--keys dense --n 300 --seed 2')
  for run in a b c d e; do echo "$run 0901 --batch 100 ${words[$run]} | |"; done >>'a paper/paper/runs.txt'
  exits 0 reproduce --out mine a b c d e
  for run in a b c d e; do
    # shellcheck disable=SC2086
    (cd 'a paper' && rungs run 0901 --batch 100 ${words[$run]} --out "../$run.h5" >/dev/null)
    same "$(rungs show "mine/$run.h5" --columns dataset,outcome)" "$(rungs show "$run.h5" --columns dataset,outcome)"
  done
}

test_a_wrong_answer_fails_it_and_the_other_runs_go_on() {
  make_paper
  program=$root/experiments/tests/faulty_rungs
  printf '%s\n' 'bad 9001 --set fault=off_by_one --n 99 --batch 99 | |' 'sizes 9001 --n 100 --batch 100 | |' \
    >'a paper/paper/runs.txt'
  claim small 'The least is small' sizes 'n n=100' batch 'at most 1' >'a paper/paper/claims.txt'
  exits 1 reproduce
  has err "bad, case 1 (9001): wrong"
  has out "1 hold, 0 fail"
  # This program has no 0901.
  has err "is from sources that have since changed: 0901"
}

test_bad_input_is_named_before_anything_runs() {
  make_paper
  refuses 2 "there is no run 'size'" reproduce size --paper 'a paper'
  refuses 2 "quick" reproduce --scale huge --paper 'a paper'
  refuses 2 "nowhere" reproduce --paper nowhere
  refuses 2 "holds results of none" claims . --paper 'a paper'
  echo 'last 0901 --n many | |' >>'a paper/paper/runs.txt'
  refuses 2 "the run last" reproduce --paper 'a paper'
  [[ ! -e results ]]
}

test_a_dry_run_with_no_device_lists_the_full_scale() {
  make_paper
  CUDA_VISIBLE_DEVICES='' exits 0 rungs reproduce --paper 'a paper' --device cuda --dry-run sizes
  same "$(cat out)" "sizes: rungs run 0901 --batch 100 --n 100,400"
}

test_the_short_form_makes_only_the_runs_of_the_headline_claims() {
  make_paper
  refuses 2 "tag headline" reproduce --headline --paper 'a paper'
  { claim few 'The file is short' file n batch 'at most 30' && echo 'tag headline'; } >>'a paper/paper/claims.txt'
  exits 0 reproduce --headline --out mine --format csv
  same "$(column claim)/$(column verdict)/$(cd mine && files)" "few/holds/file.h5"
  exits 0 rungs claims mine --headline --paper 'a paper'
  has out "1 hold, 0 fail, 0 are not"
  exits 0 reproduce --headline --dry-run second
  same "$(cut -d: -f1 out | paste -sd' ')" "file second"
}

test_a_run_may_be_explained() {
  make_paper
  echo 'why explain 0901 --batch 100 | --n 400 | --n 200' >>'a paper/paper/runs.txt'
  exits 0 reproduce --dry-run why
  same "$(cat out)" "why: rungs explain 0901 --batch 100 --n 200"
  exits 0 reproduce --out mine why
  exits 0 rungs explain mine/why.h5 --format csv
  has out "(other)"
  exits 0 rungs show mine/why.h5 --columns read_gops
  [[ $(column read_gops) =~ [1-9] ]]
}

test_show_picks_cases_and_columns() {
  exits 0 rungs run 0803 0804 --n 1000 --batch 100,256 --set sample=3,7 --out r.h5
  exits 0 rungs show r.h5 --where experiment=0804 --where batch=2^8,5 --where sample=max --columns sample,n,dkw_bound
  same "$(cut -c1-12 out | paste -sd' ')" "sample,n,dkw 7,1000,0.513"
  refuses 2 "called 'smaple'" show r.h5 --where smaple=3
  refuses 2 "NAME=VALUES" show r.h5 --where sample
  exits 0 rungs show r.h5 --strict --where batch=2^8,100 --where sample=max --where experiment=0804
  refuses 2 "has batch=5" show r.h5 --strict --where batch=2^8,5
  exits 2 rungs show r.h5 --strict --where batch=5
  has err "none is left"
  exits 0 rungs show r.h5 --where batch=5
  exits 0 rungs plot r.h5 --where experiment=0803 --out one.svg
  lacks one.svg 0804
}

run_tests
