#!/usr/bin/env bash
# Flask-Admin: server-rendered (Bootstrap 4, modal forms, inline rows, a file manager), over a tool hire shop. Start at /admin/.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: flask-admin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.2.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare flask-admin 2.2.1 "${1:-}"

install() {
  from_pypi "flask-admin==$VERSION" flask==3.1.3 flask-sqlalchemy==3.1.1 sqlalchemy==2.1.10 werkzeug==3.1.9 \
    wtforms==3.3.2 waitress==3.0.2
}
seed() { rm -rf site.db files; "$BIN/python" "$HERE/flask-admin/hire.py" seed; }
once install
once seed "$HERE/flask-admin/hire.py"

# The file manager shows when each file was last changed.
cp -Rp "$APP/site.db" "$APP/files" .
exec "$BIN/python" "$HERE/flask-admin/hire.py" "$PORT"
