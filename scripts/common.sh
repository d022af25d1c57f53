# shellcheck shell=bash
# What every script here starts with: strict mode, the repository's root as the folder, and clear failures.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

fail() {
  echo "${0##*/}: $*" >&2
  exit 1
}

# need TOOL... fails, naming every tool that is missing.
need() {
  local tool missing=""
  for tool in "$@"; do
    command -v "$tool" >/dev/null || missing+=" $tool"
  done
  [[ -z $missing ]] || fail "not on PATH:$missing (docs/releasing.md says where each comes from)"
}
