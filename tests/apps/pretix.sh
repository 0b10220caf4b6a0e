#!/usr/bin/env bash
# pretix in German: the organiser's side of a ticket shop, in Django. Start at /control/event/kulturhaus/sommerfest/.
# Login at /control/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2. Neither is staff.
# It sends no mail and opens no connection, not even for a webhook.
# Usage: pretix.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2026.3.4).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare pretix 2026.3.4 "${1:-}"
export DJANGO_SETTINGS_MODULE=kasse.settings PYTHONPATH="$HERE/pretix" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export DATA_DIR=. PRETIX_PRETIX_URL="http://127.0.0.1:$PORT" PRETIX_DJANGO_SECRET=for-tests-only
export PRETIX_LOCALE_DEFAULT=de PRETIX_LOCALE_TIMEZONE=Europe/Berlin

install() { from_pypi "pretix==$VERSION" -r "$HERE/pretix/requirements.txt"; }
seed() {
  rm -f db.sqlite3*
  "$BIN/python" -m django migrate --run-syncdb -v 0
  "$BIN/python" -c 'import django; django.setup(); import kasse.seed'
}
once install "$HERE/pretix/requirements.txt"
once seed "$HERE"/pretix/kasse/*.py

cp "$APP"/db.sqlite3* .
DATA_DIR="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" pretix.wsgi:application
