#!/usr/bin/env bash
# byro in German: a club's members, fees, accounts and mails, in Django. Start at /. It sends no mail.
# Login at /login/ as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: byro.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2023.1.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare byro 2023.1.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=verein.settings PYTHONPATH="$HERE/byro" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export BYRO_DATA_DIR=. BYRO_FILESYSTEM_STATIC="$APP/static" BYRO_SITE_URL="http://127.0.0.1:$PORT"
export BYRO_DB_ENGINE=sqlite3 BYRO_DB_NAME=site.db BYRO_LANGUAGE_CODE=de BYRO_TIME_ZONE=Europe/Berlin

install() {
  from_pypi "byro==$VERSION" -r "$HERE/byro/requirements.txt"
  "$BIN/python" -m django collectstatic --no-input -v 0 >/dev/null
  "$BIN/python" -m django compress -v 0 >/dev/null
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0 >/dev/null
  "$BIN/python" -c 'import django; django.setup(); import verein.seed' >/dev/null
}
once install "$HERE/byro/requirements.txt"
once seed "$HERE"/byro/verein/*.py

cp "$APP/site.db" .
BYRO_DATA_DIR="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
