#!/usr/bin/env bash
# Viewflow: a fleet's vehicles, drivers and trips, in Django with Material components and Turbo. Start at /fleet/vehicle/.
# Login at /accounts/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Both may change every record.
# It sends no mail and opens no connection.
# Usage: viewflow.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.4.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare viewflow 2.4.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=fleet.settings PYTHONPATH="$HERE/viewflow" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "django-viewflow==$VERSION" django==5.2.20 django-filter==26.2 waitress==3.0.2 whitenoise==6.12.0
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate --run-syncdb -v 0
  "$BIN/python" -c 'import django; django.setup(); import fleet.seed'
}
once install
once seed "$HERE"/viewflow/fleet/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
