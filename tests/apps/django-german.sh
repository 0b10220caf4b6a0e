#!/usr/bin/env bash
# Django's admin in German, over the models of a club in django-german/. Start at /admin/.
# Login at /admin/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Notes are private.
# Usage: django-german.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.2.7).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-german 5.2.7 "${1:-}"
export DJANGO_SETTINGS_MODULE=verein.settings PYTHONPATH="$HERE/django-german" PYTHONDONTWRITEBYTECODE=1

install() { from_pypi "django==$VERSION" django-admin-sortable2==2.2.8; }
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate --run-syncdb -v 0
  "$BIN/python" -m django shell -v 0 -c 'import verein.seed'
}
once install
once seed "$HERE"/django-german/verein/*.py

cp "$APP/site.db" .
exec "$BIN/python" -m django runserver --noreload --insecure --skip-checks "127.0.0.1:$PORT"
