#!/usr/bin/env bash
# django CMS: a town's site, with a page tree, a toolbar over each page, and reusable blocks (aliases).
# Start at /admin/. Login at /admin/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. It sends no mail.
# Usage: django-cms.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.0.5).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-cms 5.0.5 "${1:-}"
export DJANGO_SETTINGS_MODULE=town.settings PYTHONPATH="$HERE/django-cms"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() { from_pypi "django-cms==$VERSION" -r "$HERE/django-cms/requirements.txt"; }
seed() {
  export STATE="$APP"
  rm -f site.db
  "$BIN/python" -m django migrate -v 0 >/dev/null
  "$BIN/python" -c 'import django; django.setup(); import town.seed'
}
once install "$HERE/django-cms/requirements.txt"
once seed "$HERE"/django-cms/town/*.py

cp "$APP/site.db" .
STATE="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
