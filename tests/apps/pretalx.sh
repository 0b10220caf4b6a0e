#!/usr/bin/env bash
# pretalx in Spanish: the organisers' side of a conference's call for papers. Start at /orga/event/jornadas/.
# Login at /orga/login/ as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# Usage: pretalx.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2026.2.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare pretalx 2026.2.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=jornadas.settings PYTHONPATH="$HERE/pretalx" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export PRETALX_DATA_DIR=. PRETALX_FILESYSTEM_STATIC="$APP/static" PRETALX_SITE_URL="http://127.0.0.1:$PORT"
export PRETALX_LANGUAGE_CODE=es PRETALX_TIME_ZONE=Europe/Madrid

install() {
  # It needs a later Python than swarm does.
  rm -rf python static
  micromamba create -q -y -p "$APP/python" -c conda-forge python=3.13 >/dev/null
  PYTHON="$APP/python/bin/python" from_pypi "pretalx==$VERSION" django==6.0.11 waitress==3.0.2
}
seed() {
  rm -f db.sqlite3*
  "$BIN/python" -m django collectstatic --no-input -v 0
  cp -r env/lib/*/site-packages/pretalx/frontend/schedule-editor/dist/. static
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -c 'import django; django.setup(); import jornadas.seed'
}
once install
once seed "$HERE"/pretalx/jornadas/*.py

cp "$APP"/db.sqlite3* .
PRETALX_DATA_DIR="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
