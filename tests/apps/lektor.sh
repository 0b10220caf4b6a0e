#!/usr/bin/env bash
# Lektor's admin: a single-page app (React, REST) over the files of a theatre's site. Start at /admin/edit?path=%2F.
# No login. A record is named by the query string, and a save leads to a preview of the built page, in a frame.
# It has no server to publish to and opens no file manager. GET /__dump answers its data as JSON.
# Usage: lektor.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 3.3.14).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare lektor 3.3.14 "${1:-}"
export PYTHONWARNINGS=ignore XDG_CACHE_HOME="$DATA/cache"

install() {
  from_pypi "lektor==$VERSION" flask==2.3.3 werkzeug==2.3.8 jinja2==3.1.6 mistune==0.8.4 setuptools==80.9.0 \
    click==8.1.8 watchdog==6.0.0 waitress==3.0.2
}
once install

cp -r "$HERE/lektor/site" .
"$BIN/python" "$HERE/lektor/seed.py" site/content
exec "$BIN/python" "$HERE/lektor/serve.py" "$PORT"
