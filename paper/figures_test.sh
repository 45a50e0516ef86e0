#!/usr/bin/env bash
# The manual's example of adding a figure, and the mistakes that must not reach a figure or the text.
source tools/testing.sh
source tools/pages.sh
export OCL_ICD_VENDORS=$RUNGS_PREFIX/etc/OpenCL/vendors

sample() { blocks_of "$root/docs/reproducing.md" "$@" | tr -d '\0'; }

# A copy of the artifact whose only figure is the example. The ladder has all the example's cases, and stands in for its results.
copy_artifact() {
  mkdir -p copy/{data,docs,paper,plots/paper}
  cp -L "$root"/paper/*.{typ,txt,yml,sh} copy/paper
  cp -L "$root/README.md" copy
  cp -L "$root/docs/figures.md" copy/docs
  cp -L "$root/plots/looks.gp" copy/plots
  cp -L "$root"/plots/paper/{*.sh,*.awk,common.gp} copy/plots/paper
  cp -L "$root/data/ladder.h5" copy/data/layouts.h5
  chmod -R u+w copy
  sample text >>copy/paper/runs.txt
  sample gnuplot >copy/plots/paper/layouts.gp
}
copy_results() { cp -Lr --no-preserve=mode "$root"/data/{*.h5,*.csv,h200} copy/data; }
draw() { copy/plots/paper/draw.sh "$@" "$program" copy/data none figures; }
typeset_it() { env -C copy paper/typeset.sh "$program" "$@" "$PWD/out.pdf"; }
on_the_cpu() { exits 0 rungs run 0904 --type u64 --n 1000 --batch 100 --device cpu --out "$1"; }

test_the_example_needs_only_its_run_its_script_and_its_mention() {
  copy_artifact
  read -ra words < <(sample sh //paper:figures_test)
  same "${words[*]:0:4}" "./bazel run //paper:reproduce --"
  exits 0 rungs reproduce "${words[@]:4}" --paper copy --device cpu
  has mine/figures/layouts.svg "CPU run, not a GPU: "
  lacks mine/figures/layouts.svg Incomplete

  exits 0 draw
  has figures/layouts.svg "cache-line tree"
  has figures/layouts.svg "NVIDIA H100 80GB HBM3, commit "
  copy_results
  cp -L "$root"/paper/figures/*.svg figures
  sample typst >>copy/paper/search.typ
  exits 0 typeset_it "$PWD/figures" paper.typ
}

# Usage: script_fails SED_COMMAND MESSAGE
script_fails() {
  sample gnuplot | sed "$1" >copy/plots/paper/layouts.gp
  exits 2 draw
  has err "layouts.gp: "
  has err "$2"
  exits 0 draw --partial
  has figures/layouts.txt "$2"
  has figures/layouts.svg "Incomplete. "
}

test_a_script_that_would_lose_a_line_fails_unless_it_is_drawn_as_partial() {
  copy_artifact
  script_fails 's/=0904 /&kyes=uniform /' "called 'kyes'"
  script_fails 's/=0904 /&keys=unifrom /' "no case meets"
  script_fails 's/=0904 /&n=2^20,2^21 /' "has n=2^21"
  script_fails "/=0904 /s/'layouts'/'layouts,lyaouts'/" "the run lyaouts has no results"
  script_fails 's/=0904 type=u64/=0904/' "several cases at"
  script_fails "/=0904 /s/))\$/).' | grep nothing')/" "a series of 0904 is empty"
}

test_two_devices_never_meet_in_a_figure() {
  copy_artifact
  on_the_cpu copy/data/slow.h5
  script_fails "/=0904 /s/'layouts'/'slow'/" "several devices"
  lacks figures/layouts.svg "cache-line tree"
  exits 0 rungs merge copy/data/{layouts,slow}.h5 --out copy/data/both.h5
  script_fails "/=0904 /s/'layouts'/'both'/" "several devices"
}

test_pytorchs_line_is_from_the_figures_device_or_is_refused() {
  copy_artifact
  local with_pytorch="/=0904 /a evaluate \$add('pytorch', 0, 'PyTorch', './pytorch.sh 64')"
  script_fails "$with_pytorch" "there is no python.csv"
  sed 's/NVIDIA H100 80GB HBM3/CPU/' "$root/data/python.csv" >copy/data/python.csv
  script_fails "$with_pytorch" "several devices"
  cp -L --no-preserve=mode "$root/data/python.csv" copy/data
  exits 0 draw
  has figures/layouts.svg PyTorch
}

test_results_of_another_device_are_not_typeset_as_the_papers() {
  copy_artifact
  on_the_cpu copy/data/a_cpu.h5
  exits 1 typeset_it "$root/paper/figures" paper.typ
  has err "data/a_cpu.h5 is from "
  cp -L "$root/data/h200/ladder.h5" copy/data/a_card.h5
  exits 1 typeset_it "$root/paper/figures" paper.typ
  has err "data/a_card.h5 is from NVIDIA H200, and the paper gives"
}

# Usage: text_fails TYPST MESSAGE
text_fails() {
  printf '#import "data.typ": *\n%s\n' "$1" >copy/paper/mistake.typ
  exits 1 typeset_it "$root/paper/figures" mistake.typ
  has err "$2"
}

test_a_mistyped_condition_in_the_text_or_a_claim_fails() {
  copy_artifact
  copy_results
  text_fails '#cases("ladder", kyes: "uniform").len()' "called kyes"
  text_fails '#cases("ladder", keys: "unifrom").len()' "no case of ladder has ("
  sed -i '2s/NVIDIA H100 80GB HBM3/CPU/' copy/data/python.csv
  text_fails '' "python.csv is from CPU"
  copy_results
  sed -i 's/swap=when_empty/swap=when_emtpy/' copy/paper/claims.txt
  text_fails '' "do not test the claim read_first"
}

test_a_published_claim_may_not_lean_on_its_tolerance() {
  copy_artifact
  copy_results
  sed -i '/^claim *read_first/,/^is/s/^is.*/is at least 20 within 90%/' copy/paper/claims.txt
  text_fails '' "need the tolerance of the claim read_first"
}

test_a_figure_that_rounds_up_keeps_three_digits() {
  copy_artifact
  copy_results
  text_fails '#panic((99.97, 9.996, 9.99, 0.0996, 0.998, 1000).map(short).join(" "))' '100 10.0 9.99 0.10 1.00 1,000'
}

run_tests
