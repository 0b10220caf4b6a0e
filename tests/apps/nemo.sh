#!/usr/bin/env bash
# NEMO: a laboratory's users, accounts, projects, tools, supplies and news, in Django and jQuery. Start at /.
# Login at /login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Both manage the facility, and /admin/ is closed.
# It sends no mail and opens no connection.
# Usage: nemo.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 8.2.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare nemo 8.2.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=lab.settings PYTHONPATH="$HERE/nemo" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "nemo==$VERSION" waitress==3.0.2 whitenoise==6.12.0
}
migrate() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  mv site.db empty.db
}
seed() {
  cp empty.db site.db
  "$BIN/python" -c 'import django; django.setup(); import lab.seed'
}
once install
once migrate "$HERE/nemo/lab/settings.py"
once seed "$HERE"/nemo/lab/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
