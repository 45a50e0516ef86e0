# The linters. tools/lint.sh creates this environment once, outside the checkout.
name: rungs-lint
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang=22
  - clang-tools=22
  - buildifier=8.5
  - shellcheck=0.11
  - ruff=0.16
  - mypy=2.3
