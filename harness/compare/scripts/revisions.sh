# shellcheck shell=bash disable=SC2154 # common.sh sets $scratch
# Builds revisions in a clone of their own. The user's repository is only ever read.

# Usage: commit_of CHECKOUT REVISION
commit_of() {
  [[ -e $1/.git ]] || fail "$1 is not a git repository, so it has no revision '$2'"
  git -C "$1" rev-parse --verify --quiet --end-of-options "$2^{commit}" 2>/dev/null ||
    fail "'$2' is neither a revision of $1 nor a bundle"
}

# Usage: resolve CHECKOUT REVISION NUMBER
resolve() {
  local commit
  commit=$(commit_of "$1" "$2")
  git -C "$1" cat-file -e "$commit:experiments/expt_$3/driver.c" 2>/dev/null ||
    fail "revision '$2' (${commit:0:10}) has no experiment $3"
  echo "$commit"
}

# Lists "COMMIT GENERATION", oldest first, for the commits that changed the experiment's files.
# Usage: commits_changing CHECKOUT NUMBER RANGE
commits_changing() {
  [[ $3 == *..* && $3 != *...* ]] || fail "'$3' is not a range of revisions such as HEAD~10..HEAD"
  local from=${3%%..*} to=${3#*..} commit files found=0
  from=$(commit_of "$1" "${from:-HEAD}")
  to=$(commit_of "$1" "${to:-HEAD}")
  make_scratch
  for commit in $(git -C "$1" rev-list --reverse --topo-order "$from..$to" -- "experiments/expt_$2" kernels); do
    export_sources "$1" "$commit" "$scratch/$commit" 2>/dev/null || continue
    mapfile -t files < <(files_of "$scratch/$commit" "experiments/expt_$2")
    rm -rf "${scratch:?}/$commit"
    ((${#files[@]})) || continue
    ! git -C "$1" diff --quiet "$commit^" "$commit" -- "${files[@]}" 2>/dev/null || continue
    echo "$commit $(git -C "$1" rev-list --count "$commit")"
    found=1
  done
  ((found)) || fail "no commit in $3 changed experiment $2"
}

# Fills the clone with a commit, or with none with the working tree. It borrows git's objects.
# Usage: fill_clone CHECKOUT COMMIT CLONE
fill_clone() {
  local in_clone=(git -C "$3" -c core.hooksPath=/dev/null -c core.autocrlf=false)
  find "$3" -mindepth 1 -delete
  git init --quiet --template= --object-format="$(git -C "$1" rev-parse --show-object-format)" "$3"
  git -C "$1" rev-parse --path-format=absolute --git-path objects >"$3/.git/objects/info/alternates"
  "${in_clone[@]}" update-ref --no-deref HEAD "${2:-$(commit_of "$1" HEAD)}"
  "${in_clone[@]}" read-tree HEAD
  if [[ -n $2 ]]; then
    "${in_clone[@]}" checkout-index --all
  else
    git -C "$1" ls-files -z --cached --others --exclude-standard |
      tar -C "$1" --null --files-from=- --ignore-failed-read -c 2>/dev/null | tar -xmC "$3"
  fi
}

# Builds a target in the clone, whose launcher shares its cache of actions with the user's builds.
# Usage: build_in_clone CACHE NAME VERSION TARGET CUDA_ARCHS
build_in_clone() {
  local cache=$1 flags=(--color=no --curses=no ${5:+"--cuda_archs=$5"})
  grep -q disk_cache "$cache/clone/bazel" || # an old launcher
    flags+=("--disk_cache=$(cache_root)/actions" --remote_download_outputs=all)
  say "building $2 (${3:0:10}${3#"${3%% *}"})"
  # When one compiler fails, Bazel kills the others, which leave their temporary files behind.
  rm -rf "${cache:?}/tmp"
  mkdir "$cache/tmp"
  # The server stays for the next side, and then leaves by itself.
  (cd "$cache/clone" && TMPDIR=$cache/tmp exec ./bazel --output_base="$cache/output" --max_idle_secs=20 build "$4" "${flags[@]}") \
    >"$cache/build.log" 2>&1 9>&- &
  trap 'kill $! 2>/dev/null; exit 3' INT TERM
  wait $! && return
  grep -E -m 10 '(^ERROR|error|^rungs)' "$cache/build.log" | cut -c1-300 >&2 || true
  mv "$cache/build.log" "$cache/failed-${3:0:10}.log"
  fail "$2 does not build; the whole log is $cache/failed-${3:0:10}.log"
}

cache_root() { echo "${RUNGS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/rungs}"; }

# A hash of the words, and of all outside the sources that decides what a build gives.
build_key() {
  {
    echo "$@" "$(cache_root)"
    cat /etc/bazel.bazelrc ~/.bazelrc || true
    nvidia-smi --query-gpu=compute_cap --format=csv,noheader || true
  } 2>/dev/null | sha256sum | cut -c1-16
}

# Puts the clone's program at PATH. Those of the 32 commits that were used last are kept.
# Usage: make_program CACHE NAME VERSION CUDA_ARCHS PATH [NUMBER...]
make_program() {
  local package="" program=rungs kept
  if (($# == 6)) && [[ -e $1/clone/tools/solo.bzl ]]; then package=experiments program=rungs_$6; fi
  kept=$1/programs/$(build_key "$3" "$program" "$4")
  if ! "$kept" --version &>/dev/null; then
    build_in_clone "$1" "$2" "$3" "//$package:$program" "$4"
    install -D "$1/clone/bazel-bin/$package/$program" "$kept.new"
    if [[ $3 == *uncommitted* ]]; then kept+=.new; else mv "$kept.new" "$kept"; fi
  fi
  touch "$kept"
  install -D "$kept" "$5"
  rm -f "$1"/programs/*.new
  (cd "$1/programs" && find . -type f -printf '%T@ %P\n' | sort -rn | awk 'NR > 32 { print $2 }' | xargs rm -f)
}

# Leaves FOLDER/rungs and FOLDER/sources, and prints what the program's stamp must say.
# Usage: build CHECKOUT COMMIT NAME FOLDER program|bundle CUDA_ARCHS [NUMBER...]
build() {
  local checkout=$1 commit=$2 name=$3 folder=$4 cache=${RUNGS_REVISIONS:-$(cache_root)/revisions} number version
  for number in "${@:7}"; do
    [[ -n $commit || -e $checkout/experiments/expt_$number/driver.c ]] || fail "the working tree has no experiment $number"
  done
  version=${commit:-$(commit_of "$checkout" HEAD)}
  mkdir -p "$cache/clone" 2>/dev/null || fail "cannot create $cache; RUNGS_REVISIONS names another folder"
  cache=$(realpath -- "$cache")
  exec 9>"$cache/lock"
  flock -n 9 || { say "waiting for another build in $cache" && flock 9; }
  fill_clone "$checkout" "$commit" "$cache/clone"
  [[ $(cd "$cache/clone" && tools/status.sh) == *'DIRTY 0' ]] || version+=" with uncommitted changes"
  if [[ $5 == program ]]; then
    make_program "$cache" "$name" "$version" "$6" "$folder/rungs/bin/rungs" "${@:7}"
  else
    build_in_clone "$cache" "$name" "$version" //:dist "$6"
    tar -xzC "$folder" <"$cache/clone/bazel-bin/rungs.tar.gz"
  fi
  mkdir "$folder/sources"
  cp -r "$cache/clone/experiments" "$cache/clone/kernels" "$folder/sources"
  local stamped
  stamped=$(open_program "$folder/rungs/bin/rungs" "" "$folder")
  [[ $stamped == "$version" ]] || fail "$name should be $version, but its program is stamped $stamped"
  exec 9>&-
  echo "$version"
}
