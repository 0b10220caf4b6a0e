#!/usr/bin/env bash
# Trac: a server-rendered tracker and wiki with hand-made pages. Start at /.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: trac.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.6).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare trac 1.6 "${1:-}"
export PYTHONWARNINGS=ignore

install() { from_pypi "trac==$VERSION" TracAccountManager==0.6.0 jinja2==3.1.6 setuptools==75.8.0 waitress==3.0.2; }
seed() {
  rm -rf project
  "$BIN/trac-admin" project initenv "Harbour Lights" sqlite:db/trac.db --config="$HERE/trac/trac.ini" >/dev/null
  "$BIN/python" "$HERE/trac/seed.py"
}
once install
once seed "$HERE/trac/seed.py" "$HERE/trac/trac.ini"

cp -r "$APP/project" .
export TRAC_ENV="$DATA/project"
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" trac.web.main:dispatch_request
