#!/usr/bin/env bash
# Kolibri: a school's learners, classes, groups and lessons, a single-page app (Vue, REST) on SQLite.
# Start at /en/facility/. Login at /en/auth/#/signin as swarm / swarm-pass-1 or other / swarm-pass-2.
# Only its web pages run, with no workers. It opens no connection, so it sends no statistics and seeks no peers.
# Usage: kolibri.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.17.5).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare kolibri 0.17.5 "${1:-}"
export PYTHONWARNINGS=ignore KOLIBRI_DISABLE_PING=true KOLIBRI_ZEROCONF_ENABLED=false

install() {
  from_pypi "kolibri==$VERSION" waitress==3.0.2
}
seed() {
  rm -rf home
  KOLIBRI_HOME="$APP/home" "$BIN/python" "$HERE/kolibri/serve.py" seed > seed.log
}
once install
once seed "$HERE/kolibri/serve.py"

cp -a "$APP/home" .
KOLIBRI_HOME="$DATA/home" exec "$BIN/python" "$HERE/kolibri/serve.py" "$PORT"
