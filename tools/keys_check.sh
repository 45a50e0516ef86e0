#!/usr/bin/env bash
# Derives the real key sets as their page says, from the packages that apt has now.
cd "$(dirname "$0")/.." || exit
RUNGS_PREFIX=$(tools/environment.sh environment.yml) || exit
TEST_TMPDIR=$(mktemp -d)
trap 'rm -rf "$TEST_TMPDIR"' EXIT
source tools/testing.sh
source tools/pages.sh

distinct_keys() { zstd -dc "$1" | grep -v '^#' | sort -u; }

# Newer packages change some keys, so only most of each stored set must come back.
test_the_stored_keys_come_from_the_packages() {
  mkdir -p data/keys
  cp "$root/data/keys/derive.py" data/keys
  eval "$(blocks_of "$root/data/keys/README.md" sh tools/keys_check.sh | tr -d '\0')"
  for stored in "$root"/data/keys/*.zst; do
    distinct_keys "$stored" >expected
    distinct_keys "data/keys/${stored##*/}" >derived
    ((2 * $(comm -12 expected derived | wc -l) > $(wc -l <expected))) || fail "most of ${stored##*/} is missing"
  done
}

run_tests
