#!/usr/bin/env bash
# juntagrico in German: a vegetable cooperative's members, subscriptions and work shifts, in Django and DataTables.
# Start at /. Login at /accounts/login/ as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# Both manage the cooperative, and neither may change accounts. It sends no mail and shows no map.
# Usage: juntagrico.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.0.10).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare juntagrico 2.0.10 "${1:-}"
export DJANGO_SETTINGS_MODULE=hof.settings PYTHONPATH="$HERE/juntagrico" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "juntagrico==$VERSION" django==5.2.20 waitress==3.0.2 whitenoise==6.12.0
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -c 'import django; django.setup(); import hof.seed'
}
once install
once seed "$HERE"/juntagrico/hof/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
