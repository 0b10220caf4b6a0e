#!/usr/bin/env bash
# Installs the programs that the tests start, or fetch other things with. It does nothing if they are there.
set -euo pipefail
missing=()
compgen -G '/usr/lib/postgresql/*/bin/initdb' >/dev/null || missing+=(postgresql)
for program in npm git curl; do command -v "$program" >/dev/null || missing+=("$program"); done
command -v micromamba >/dev/null || echo "micromamba is not installed, so the tests that fetch from conda-forge are skipped." >&2
[ "${#missing[@]}" -gt 0 ] || exit 0

if ! command -v apt-get >/dev/null; then
  echo "There is no apt-get to install ${missing[*]}, so the tests that need them are skipped." >&2
  exit 0
fi
echo "Installing ${missing[*]} for the tests." >&2
as_root=$([ "$(id -u)" = 0 ] || echo sudo)
$as_root apt-get -qq update
$as_root env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y "${missing[@]}"
