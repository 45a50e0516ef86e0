#!/usr/bin/env bash
# The launcher's environment, with a stand-in for the installer.
source tools/testing.sh

create() { RUNGS_CACHE=$PWD/cache PATH=$PWD/bin "$BASH" "$root/tools/environment.sh" pins.yml; }

set_up() {
  mkdir bin
  for tool in sha256sum cut head mkdir flock basename rm touch; do ln -s "$(type -P $tool)" bin/; done
  echo one >pins.yml
}

test_with_no_installer_it_says_how_to_get_one() {
  set_up
  exits 2 create
  has err "micromamba-installation"
}

test_each_set_of_pins_is_installed_once() {
  set_up
  # shellcheck disable=SC2016
  printf '#!%s\necho run >>runs\nmkdir "$5"\n' "$BASH" >bin/mamba
  chmod +x bin/mamba
  exits 0 create
  has err "creating the environment"
  same "$(create)" "$(cat out)"
  same "$(wc -l <runs)" 1
  echo two >pins.yml
  [[ $(create) != "$(cat out)" ]]
}

test_a_failed_install_is_tried_again() {
  set_up
  # shellcheck disable=SC2016
  printf '#!%s\nmkdir "$5"\nexit 1\n' "$BASH" >bin/conda
  chmod +x bin/conda
  exits 2 create
  exits 2 create
  has err "conda could not create"
}

run_tests
