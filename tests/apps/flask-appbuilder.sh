#!/usr/bin/env bash
# Flask-AppBuilder in Japanese: server-rendered (Bootstrap, Select2), over the models of an office. Start at /.
# Login at /login/ as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: flask-appbuilder.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 4.8.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare flask-appbuilder 4.8.1 "${1:-}"

install() {
  from_pypi "flask-appbuilder==$VERSION" flask==2.3.3 werkzeug==3.0.6 wtforms==3.1.2 marshmallow==3.26.1 \
    setuptools==75.8.0 waitress==3.0.2
}
seed() { rm -f site.db; "$BIN/python" "$HERE/flask-appbuilder/office.py" seed; }
once install
once seed "$HERE/flask-appbuilder/office.py"

cp "$APP/site.db" .
exec "$BIN/python" "$HERE/flask-appbuilder/office.py" "$PORT"
