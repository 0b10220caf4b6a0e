#!/usr/bin/env bash
# Misago in Polish: a forum in React on REST, with server-rendered administration at /admincp/. Start at /.
# Login at /admincp/ as swarm / swarm-pass-1 or other / swarm-pass-2, which holds for the forum too. Both moderate.
# PostgreSQL comes from conda-forge and listens on a socket file only. The server opens no other connection.
# GET /__dump answers its data as JSON.
# Usage: misago.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.39.6).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare misago 0.39.6 "${1:-}"
export DJANGO_SETTINGS_MODULE=forum.settings PYTHONPATH="$HERE/misago" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "misago==$VERSION" waitress==3.0.2 whitenoise==6.7.0 setuptools==75.8.0
  install_postgres
}
# The administration would fetch its icons from another host.
icons() {
  from_npm @fortawesome/fontawesome-free@5.7.2
  local package=(env/lib/*/site-packages/misago)
  cp -aT node_modules/@fortawesome/fontawesome-free "$package/static/icons"
  sed -i -E 's|https://use\.fontawesome\.com[^>]*|/static/icons/css/all.css"|' "$package/templates/misago/admin/base.html"
}
seed() {
  rm -rf media
  new_database
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -c 'import django; django.setup(); import forum.seed' >/dev/null
  stop_database
}
once install
once icons "$APP/.install"
once seed "$HERE"/misago/forum/*.py

cp -a "$APP/db" "$APP/media" .
start_database "$DATA/db"
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
