#!/usr/bin/env bash
# Calibre-Web: an e-book library with uploads, shelves, two searches and a table that is edited in place. Start at /.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Each has private shelves.
# Neither is an administrator, since an administrator can stop and update the server.
# Usage: calibre-web.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.6.27).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare calibre-web 0.6.27 "${1:-}"

install() {
  from_pypi "calibreweb==$VERSION" flask==3.1.3 sqlalchemy==2.0.59 tornado==6.5.10
  # Each of these looks books up on another site.
  rm "$APP"/env/lib/python*/site-packages/calibreweb/cps/metadata_provider/*.py
}
once install

export HOME="$DATA" TMPDIR="$DATA" CALIBRE_DBPATH="$DATA" CACHE_DIRECTORY="$DATA/cache" CALIBRE_PORT="$PORT"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
"$BIN/python" "$HERE/calibre-web/seed.py"
exec "$BIN/python" "$HERE/calibre-web/serve.py" -i 127.0.0.1
