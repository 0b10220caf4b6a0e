#!/usr/bin/env bash
# Starlette-Admin: server-rendered lists with a filter builder, Select2 and date pickers, over a music school. Start at /admin/.
# Login at /admin/login as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: starlette-admin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.0.3).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare starlette-admin 1.0.3 "${1:-}"

install() {
  from_pypi "starlette-admin==$VERSION" starlette==1.11.2 sqlalchemy==2.1.10 greenlet==3.5.6 itsdangerous==2.2.0 uvicorn==0.58.0
  # Its pages would fetch a font from the internet.
  sed -i '/@import url(.https:/d' "$APP"/env/lib/*/site-packages/starlette_admin/templates/base.html
}
seed() { rm -f site.db; "$BIN/python" "$HERE/starlette-admin/school.py" seed; }
once install
once seed "$HERE/starlette-admin/school.py"

cp "$APP/site.db" .
exec "$BIN/python" "$HERE/starlette-admin/school.py" "$PORT"
