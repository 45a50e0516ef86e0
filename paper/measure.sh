#!/usr/bin/env bash
# Makes full-scale runs of runs.txt one by one, each into FOLDER/NAME.h5 unless that exists.
# `rungs reproduce` does more: it continues unfinished runs, and tests the claims.
# Usage: measure.sh RUNGS FOLDER [NAME...], by default all. IPV4 may name another file of IPv4 keys.
set -euo pipefail

rungs=${1:?usage: measure.sh RUNGS FOLDER [NAME...]} folder=${2:?a folder for the results}
# In the bundle this script is beside paper/, and in a checkout inside it.
root=$(dirname "$0")
[[ -d $root/paper ]] || root+=/..
ipv4=$root/data/keys/ipv4_ranges.txt.zst

commands=$("$rungs" reproduce --paper "$root" --scale full --dry-run -- "${@:3}")
mkdir -p "$folder"
while read -ra words <&3; do
  name=${words[0]%:}
  words=("${words[@]//data\/keys/"$root"/data/keys}")
  words=("${words[@]/#"$ipv4"/"${IPV4:-$ipv4}"}")
  [[ -e $folder/$name.h5 ]] || "$rungs" "${words[@]:2}" --out "$folder/$name.h5"
done 3<<<"$commands"
