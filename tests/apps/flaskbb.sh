#!/usr/bin/env bash
# FlaskBB: a forum with private messages, a Markdown editor and its own management pages. Start at /.
# Login at /auth/login as swarm / swarm-pass-1 or other / swarm-pass-2. Each has messages that are private to them.
# Usage: flaskbb.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.2.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare flaskbb 2.2.0 "${1:-}"
export PYTHONWARNINGS=ignore

install() {
  # It needs a later Python than swarm does.
  rm -rf python
  micromamba create -q -y -p "$APP/python" -c conda-forge python=3.14 >/dev/null
  PYTHON="$APP/python/bin/python" from_pypi "flaskbb==$VERSION" flaskbb-plugin-conversations==2.0.2 flask==3.1.3 \
    sqlalchemy==2.0.45 wtforms==3.2.1 waitress==3.0.2
}
seed() { rm -rf site.db index; "$BIN/python" "$HERE/flaskbb/allotments.py" seed; }
once install
once seed "$HERE/flaskbb/allotments.py"

cp -r "$APP"/{site.db,index} .
exec "$BIN/python" "$HERE/flaskbb/allotments.py" "$PORT"
