#!/usr/bin/env bash
# Runs the manual's samples that build and install Rungs, and those for a GPU host, with no GPU.
# Everything has code for this machine's GPUs alone.
# shellcheck disable=SC2329  # the samples call the functions
set -euo pipefail

cd "$(dirname "$0")/.."
frameworks=$(tools/environment.sh tools/python.yml)
source tools/pages.sh
mapfile -d '' building < <(blocks_of docs/building.md sh)
mapfile -d '' python < <(blocks_of docs/python.md sh)
mapfile -d '' testing < <(blocks_of docs/testing.md sh)
[[ ${#building[@]}${#python[@]}${#testing[@]} == 221 ]] || { echo "a page has a sample that this does not run" && exit 1; }

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
unset PYTHONPATH OCL_ICD_VENDORS
./bazel build //:local_dist //:local_wheel
mkdir "$scratch/bazel-bin"
cp bazel-bin/local/*.whl "$scratch/bazel-bin"
tar -xf bazel-bin/rungs_local.tar.gz -C "$scratch"
# pip gets a repository of its own, as its partial clone of a shallow one takes minutes.
repository=$scratch/repository
git init --quiet "$repository"
git ls-files -z --cached --others --exclude-standard | xargs -0 cp --parents --no-dereference -t "$repository"
git -C "$repository" add --all
git -C "$repository" -c user.name=test -c user.email=test@localhost commit --quiet --message Copy

echo "An activated environment"
(
  set +u # the packages' activation scripts read variables that are not set
  eval "$(micromamba shell hook --shell bash)"
  eval "${building[0]%$'\n'} -- --n 2^12 --batch 2^10 --out '$scratch/activated.h5'"
)
[[ -s $scratch/activated.h5 ]]

echo "The four ways to install the Python package"
(
  cd "$scratch"
  ./bazel() { [[ $* == 'build //:wheel' ]]; } # bazel-bin has the wheel of the same rule
  pip() {
    "$frameworks/bin/python" -m venv --clear --without-pip venv
    "$frameworks/bin/python" -m pip --python venv/bin/python "$@" --quiet --no-cache-dir -C cuda_archs=local
    venv/bin/python -c 'import rungs'
    venv/bin/rungs --version
  }
  sample=${python[0]//\/path\/to\/rungs/$repository}
  eval "${sample//\/some\/where/$scratch}"
  "$frameworks/bin/python" -c 'import rungs'
  unset PYTHONPATH
  cd "$repository"
  from_checkout=$(grep '^pip install' README.md)
  eval "$from_checkout"
)

echo "The commands for a GPU host"
eval "${building[1]}"
cd "$scratch/rungs"
bin/rungs() { command bin/rungs "${@/cuda/cpu}" 0901 --shard 1/50; }
compute-sanitizer() { while [[ $1 != bin/rungs ]]; do shift; done && "$@"; }
python3() {
  case $* in
    *jobs.py*) set -- "$@" --device cpu --scale 1e-4 --trials 1 --tables calls ;;
    *pytest*) set -- "$@" --collect-only -qq ;;
    *) set -- -c 'import runpy, sys; runpy.run_path(sys.argv[1])' "$@" ;;
  esac
  "$frameworks/bin/python" "$@"
}
eval "${testing[0]}"
eval "${python[1]}"
[[ -s timings.csv ]]
