#!/usr/bin/env bash
# Measures `rungs diff` itself: how often it raises a false alarm, and how often it misses.
#
#   tools/calibrate.sh pack FOLDER [CUDA_ARCHS]   in a checkout: build what is compared
#   FOLDER/calibrate.sh same|slower COUNT [FLAG...]   on any host: make COUNT whole comparisons
#
# `same` compares a build of 0904 with itself. `slower` compares it with one whose driver answers
# the first EXTRA_PERMILLE thousandths of each batch a second time.
set -euo pipefail

if [[ ${1:-} == pack ]]; then
  folder=$(realpath -m "${2:?a new folder}")
  checkout=$(realpath "$(dirname "$0")/..")
  copy=$(mktemp -d)
  trap 'rm -rf "$copy"' EXIT
  "$checkout/bazel" build //:rungs
  git clone --quiet "$checkout" "$copy"
  cd "$copy"
  sed -i "/^static Status run(/,/^}/s|  return \(search_answer(.*\), batch);|  Batch again = *batch;\n  again.count = (u32)((u64)batch->count * ${EXTRA_PERMILLE:-15} / 1000);\n  TRY(\1, batch));\n  return \1, \&again);|" \
    experiments/expt_0904/driver.c
  ! git diff --quiet || { echo "0904's driver no longer has the line that this edits" >&2 && exit 1; }
  "$checkout/bazel-bin/rungs" diff 0904@HEAD 0904 --pack "$folder" ${3:+--cuda-archs "$3"}
  cp "$checkout/tools/calibrate.sh" "$folder"
  exit
fi

usage='usage: calibrate.sh same|slower COUNT [FLAG...]'
kind=${1:?$usage} count=${2:?$usage} here=$(dirname "$0") b=b
[[ $kind == slower ]] || b=a
"$here/a/bin/rungs" devices >&2
for ((i = 1; i <= count; i++)); do
  { "$here/a/bin/rungs" diff "0904@$here/a" "0904@$here/$b" --no-code --format csv "${@:3}" 2>/dev/null || (($? == 1)); } |
    awk -F, 'NR == 1 { for (c = 1; c <= NF; c++) at[$c] = c; next } { printf "%s %s ", $at["verdict"], $at["ratio"] } END { print "" }'
done | awk -v kind="$kind" '
  { print; fflush(); alarms += /faster|slower/; caught += /slower/; for (c = 2; c <= NF; c += 2) { logs += log($c); cases++ } }
  END { printf "%s: %d of %d comparisons %s; the mean ratio is %.4f\n", kind, kind == "same" ? alarms : caught, NR,
        kind == "same" ? "raised a false alarm" : "found it slower", exp(logs / cases) }'
