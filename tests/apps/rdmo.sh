#!/usr/bin/env bash
# RDMO, in French: research projects with their data management plans, in Django and React. Start at /projects/.
# Login at /account/login/ as swarm / swarm-pass-1 (manages the site) or other / swarm-pass-2 (owns a few projects).
# It sends no mail, opens no connection and offers no export that needs Pandoc. Django's admin site is not served.
# Usage: rdmo.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.5.2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare rdmo 2.5.2 "${1:-}"
export DJANGO_SETTINGS_MODULE=config.settings PYTHONPATH="$HERE/rdmo" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export STATIC_ROOT="$APP/static"

install() {
  from_pypi "rdmo==$VERSION" waitress==3.0.2 whitenoise==6.12.0
  "$BIN/python" -m django collectstatic -v 0 --no-input
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  mv site.db empty.db
}
seed() {
  cp empty.db site.db
  "$BIN/python" -c 'import django; django.setup(); import config.seed'
}
once install
once seed "$HERE"/rdmo/config/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
