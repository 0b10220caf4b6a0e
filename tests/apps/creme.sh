#!/usr/bin/env bash
# Creme CRM in French: contacts, organisations, opportunities, activities and tickets, in Django. Start at /.
# Its lists are redrawn by script. It has no maps, no mail and no job scheduler, so the bin is never emptied.
# Login at /creme_login as swarm / swarm-pass-1 or other / swarm-pass-2. Neither may configure the site.
# Usage: creme.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.8.6).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare creme 2.8.6 "${1:-}"
export DJANGO_SETTINGS_MODULE=agence.settings PYTHONPATH="$HERE/creme:$APP/generated" GENERATED="$APP/generated"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "creme-crm==$VERSION" -r "$HERE/creme/requirements.txt"
  rm -rf generated; mkdir generated
  "$BIN/python" -m django generatemedia >/dev/null
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django creme_populate -v 0
  "$BIN/python" -c 'import django; django.setup(); import agence.seed'
}
once install "$HERE/creme/requirements.txt"
once seed "$HERE"/creme/agence/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
