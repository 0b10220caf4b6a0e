#!/usr/bin/env bash
# Unfold in Spanish: an admin for Django in Tailwind and Alpine, over an irrigation society's members, plots and bills.
# Start at /admin/. Login at /admin/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Neither may change accounts.
# Usage: django-unfold.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.91.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-unfold 0.91.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=riego.settings PYTHONPATH="$HERE/django-unfold" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "django-unfold==$VERSION" django==5.2.20 waitress==3.0.2 whitenoise==6.12.0
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate --run-syncdb -v 0
  "$BIN/python" -m django shell -v 0 -c 'import riego.seed'
}
once install
once seed "$HERE"/django-unfold/riego/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
