#!/usr/bin/env bash
# NetBox: a county's sites, devices, addresses and circuits, in Django with htmx. Start at /.
# Login at /login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Neither may add webhooks, scripts or accounts.
# Python, PostgreSQL and Redis come from conda-forge. The last two listen on socket files only.
# It sends no mail and opens no other connection. GET /__dump answers its data as JSON.
# Usage: netbox.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 4.7.3).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare netbox 4.7.3 "${1:-}"
export DJANGO_SETTINGS_MODULE=network.settings NETBOX_CONFIGURATION=network.configuration NETBOX_ROOT="$DATA"
export PYTHONPATH="$HERE/netbox" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore REDIS_SOCKET="$DATA/redis.socket"

install() {
  [ -x python/bin/python ] || micromamba create -q -y -p "$APP/python" -c conda-forge python=3.12 redis-server >/dev/null
  # NetBox sorts with ICU, which the build of version 16 lacks.
  [ -x postgres/bin/postgres ] || micromamba create -q -y -p "$APP/postgres" -c conda-forge postgresql=17 >/dev/null
  # psycopg builds against this PostgreSQL.
  PATH="$PATH:$APP/postgres/bin" PYTHON="$APP/python/bin/python" from_pypi "netbox==$VERSION" waitress==3.0.2 whitenoise==6.9.0
}
# This takes minutes, so a change to the seed does not repeat it.
migrate() {
  new_database
  STATE="$APP" "$BIN/python" -m django migrate -v 0 --skip-checks
  stop_database
}
seed() {
  rm -rf seeded; mkdir -p seeded/media; cp -a db seeded
  start_database "$APP/seeded/db"
  STATE="$APP/seeded" "$BIN/python" -c 'import django; django.setup(); import network.seed'
  stop_database
}
once install
setpriv --pdeathsig KILL "$APP/python/bin/redis-server" --port 0 --unixsocket "$REDIS_SOCKET" --unixsocketperm 700 --save '' > redis.log &
until [ -S "$REDIS_SOCKET" ]; do
  kill -0 $! 2>/dev/null || { cat redis.log >&2; exit 1; }
  sleep 0.1
done
once migrate
once seed "$HERE/netbox/network/seed.py"

cp -a "$APP/seeded/." .
start_database "$DATA/db"
STATE="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call network.wsgi:loaded
