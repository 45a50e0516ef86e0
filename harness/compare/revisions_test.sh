#!/usr/bin/env bash
# diff, history and new in a scratch repository, whose commits are good, far slower, wrong and broken.
source tools/testing.sh
checkout=$(dirname "$(realpath README.md)")
# The launcher finds the environment under this. The builds stay in the test's own folder.
export RUNGS_CACHE=${RUNGS_PREFIX%/*} RUNGS_REVISIONS=$TEST_TMPDIR/revisions HOME=$TEST_TMPDIR USER=test
export GIT_{AUTHOR,COMMITTER}_NAME=test GIT_{AUTHOR,COMMITTER}_EMAIL=test@localhost
export BUILD_WORKSPACE_DIRECTORY="$TEST_TMPDIR/a repository"
repository=$BUILD_WORKSPACE_DIRECTORY
driver=$repository/experiments/expt_0901/driver.c
small=(--n 2^12 --batch 2^7)

in_repository() { git -C "$repository" "$@"; }
commit() { in_repository add --all && in_repository commit --quiet --message "$1" && in_repository tag "$1"; }
state() { (cd "$repository" && find . -type f -print0 | sort -z | xargs -0 sha256sum); }

make_repository() {
  git init --quiet "$repository"
  git -C "$checkout" -c safe.directory="$checkout" ls-files -z --cached --others --exclude-standard -- ':!experiments/expt_*' ':!data' |
    tar -C "$checkout" --null --files-from=- --ignore-failed-read -c | tar -xC "$repository"
  echo 'build --copt=-O0 --copt=-U_FORTIFY_SOURCE --copt=-g0 --cuda_archs=75 --spawn_strategy=local' >>"$repository/.bazelrc" # quicker to build
  sed -i '/^    "\/\/\(kernels\|paper\|examples\).*": "/d' "$repository/BUILD" # and a bundle of the program alone
  commit empty
  cp -r "$checkout/experiments/expt_0901" "$repository/experiments"
  commit good
  echo >>"$repository/README.md"
  commit prose
  sed -i 's|return \(job_search(.*)\);|\n  for (int i = 0; i < 40; i++) TRY(\1);\n  return STATUS_OK;|' "$driver"
  commit slow
  echo 'no C' >>"$driver"
  # A compiler that Bazel kills leaves a temporary file, but only by chance. This build always leaves one.
  sed -i '1a mktemp' "$repository/bazel"
  commit broken
  in_repository checkout good -- experiments bazel
  sed -i 's/key\[i\] < query\[i\]/key[i] <= query[i]/' "${driver%/*}/kernel.cu"
  commit wrong
}
# A subshell that is itself a condition would ignore `set -e`.
(set -e && make_repository)
# shellcheck disable=SC2181
(($? == 0)) || exit 1

test_1_a_slower_commit_is_a_regression() {
  exits 1 rungs diff 0901@good 0901@slow "${small[@]}"
  has out "+  for (int i = 0; i < 40; i++)"
  has out "1 slower"
  has out "B: $(in_repository rev-parse --short=10 slow),"
}

test_2_uncommitted_edits_count_and_are_left_alone() {
  echo note >>"$repository/README.md"
  in_repository stash --quiet
  in_repository checkout good -- experiments
  echo '// not staged' >>"$driver"
  local before
  before=$(state)
  exits 1 rungs diff 0901@HEAD 0901 "${small[@]}" --format csv
  same "$(column outcome_a)/$(column outcome_b)/$(column dirty_a)/$(column dirty_b)" wrong/right/no/yes
  has err "+// not staged"
  same "$(state)" "$before"
  in_repository reset --quiet --hard
}

test_2_an_untracked_file_counts_only_among_the_sources() {
  local file states=()
  for file in figure.svg kernels/new.h; do
    touch "$repository/$file"
    states+=("$(cd "$repository" && tools/status.sh | grep DIRTY)")
    rm "$repository/$file"
  done
  same "${states[*]}" "STABLE_DIRTY 0 STABLE_DIRTY 1"
}

test_3_what_cannot_be_built_is_named_and_leaves_nothing() {
  export TMPDIR=$PWD
  refuses 2 "'nowhere' is neither a revision" diff 0901@nowhere 0901
  refuses 2 "'--all' is neither a revision" diff 0901@--all 0901
  refuses 2 "revision 'empty'" diff 0901@empty 0901
  refuses 2 "no commit in good..prose changed experiment 0901" history 0901 good..prose
  exits 2 rungs diff 0901@broken 0901 --out d.h5
  has err "0901@broken does not build"
  same "$(files)" "err out"
}

test_4_a_history_measures_each_change_once() {
  local flags=("${small[@]}" --rounds 2 --format csv)
  exits 0 rungs history 0901 prose..slow "${flags[@]}"
  exits 1 rungs history 0901 empty..wrong "${flags[@]}"
  has err "1 of the commits were stored already"
  has "$(sed -n 's/.*does not build; the whole log is //p' err)" "no C"
  same "$(grep -c building err)" 1 # the broken one: `diff` has built the others
  same "$(column commit)" "$(in_repository rev-parse good slow wrong | paste -sd' ')"
  same "$(column verified)" "yes yes no"
  has results/history-0901.svg "$(in_repository rev-parse --short=10 slow)"
}

test_5_new_experiments_build_and_a_packed_comparison_needs_no_git() {
  in_repository checkout --quiet good
  exits 0 rungs new 0950 --from 0901
  exits 0 rungs new 0951 --cuda-only
  exits 0 rungs new 0952 --from 0951
  refuses 2 "experiments/expt_0950 exists" new 0950 --from 0901
  refuses 2 "no experiment '0001'" new 0953 --from 0001
  refuses 2 "four digits" new ../x --from 0901
  same "$(in_repository status --porcelain | paste -sd' ')" "?? experiments/expt_0950/ ?? experiments/expt_0951/ ?? experiments/expt_0952/"
  seq 1000 >"my \$keys"
  exits 0 rungs diff 0901 0950 --keys "my \$keys" --batch 100 --threshold 10000 --rounds 3 --pack packed --cuda-archs 75
  mkdir elsewhere tools
  mv packed elsewhere
  rm "my \$keys"
  ln -s "$(type -P bash)" "$(type -P cat)" "$(type -P dirname)" "$(type -P realpath)" "$(type -P ln)" tools
  export OCL_ICD_VENDORS=$RUNGS_PREFIX/etc/OpenCL/vendors
  BUILD_WORKSPACE_DIRECTORY=/ PATH=$PWD/tools exits 0 elsewhere/packed/compare.sh --format csv
  has err "+++ B/experiments/expt_0950/driver.c"
  same "$(column experiment_b)/$(column n)/$(column rounds_b)" 0950/1000/3
  exits 0 elsewhere/packed/b/bin/rungs check --small 0950
  exits 0 elsewhere/packed/b/bin/rungs list 0952
  has out "baseline   0951"
}

run_tests
