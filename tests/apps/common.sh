# What the app scripts share. Source it, then call `prepare NAME DEFAULT_VERSION PORT`.
set -euo pipefail
HERE="$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)"
CACHE="${APPS_CACHE:-${TMPDIR:-/tmp}/swarm-apps}"

# Sets PORT, VERSION, APP (the installation), BIN (its programs) and DATA (this start's own empty folder).
prepare() {
  PORT="${3:-${PORT:?usage: $1.sh PORT}}"
  [[ "$PORT" =~ ^[0-9]+$ ]] || { echo "PORT must be a number" >&2; exit 2; }
  VERSION="${APP_VERSION:-$2}"
  mkdir -p "$CACHE/$1-$VERSION"
  CACHE="$(cd "$CACHE" && pwd)"
  APP="$CACHE/$1-$VERSION"
  BIN="$APP/env/bin"
  DATA="$APP/data-$PORT"
  rm -rf "$DATA"; mkdir -p "$DATA"; cd "$DATA"
}

# once STEP [FILE...] runs the function STEP in APP, unless it has been run with these files as they are now.
once() {
  local stamp
  stamp="$({ declare -f "$1"; cat /dev/null "${@:2}"; } | cksum)"
  (
    flock 9
    [ "$(cat "$APP/.$1" 2>/dev/null)" != "$stamp" ] || exit 0
    cd "$APP"
    "$1" 9>&-
    echo "$stamp" > "$APP/.$1"
  ) 9> "$APP/.lock"
}

from_pypi() {
  rm -rf "$APP/env"
  if command -v uv >/dev/null; then
    uv venv -q --python "${PYTHON:-python3}" "$APP/env"
    uv pip install -q --compile-bytecode --python "$BIN/python" "$@"
  else
    "${PYTHON:-python3}" -m venv "$APP/env"
    "$BIN/pip" install -q --disable-pip-version-check "$@"
  fi
}

use_node22() {
  [ -x "$CACHE/node22/bin/node" ] || micromamba create -q -y -p "$CACHE/node22" -c conda-forge nodejs=22 >/dev/null
  # With its own headers, a native module builds without a download.
  export PATH="$CACHE/node22/bin:$PATH" npm_config_nodedir="$CACHE/node22"
  export CPATH="$CACHE/node22/include" LIBRARY_PATH="$CACHE/node22/lib"
}

from_npm() {
  npm install --prefix "$APP" --loglevel error --no-audit --no-fund --no-update-notifier --ignore-scripts \
    --legacy-peer-deps --save-exact "$@"
}
