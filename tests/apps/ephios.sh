#!/usr/bin/env bash
# ephios, in German: a relief organisation's events, shifts, members and resources, in Django. Start at /.
# Login at /accounts/login/ as swarm@example.com / swarm-pass-1 (an administrator) or other@example.com / swarm-pass-2
# (a volunteer). It sends no mail and opens no connection. Needs gettext's msgfmt.
# Usage: ephios.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.27.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare ephios 0.27.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=verein.settings PYTHONPATH="$HERE/ephios" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export STATIC_ROOT="$APP/static" SITE_URL="http://127.0.0.1:$PORT"

install() {
  from_pypi "ephios==$VERSION" waitress==3.0.2 whitenoise==6.12.0
  (cd env/lib/*/site-packages/ephios && find . -path '*/de/*.po' -exec sh -c 'msgfmt -o "${0%.po}.mo" "$0"' {} \;)
  "$BIN/python" -m django collectstatic -v 0 --no-input
  "$BIN/python" -m django compilejsi18n -v 0
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  mv site.db empty.db
}
seed() {
  cp empty.db site.db
  "$BIN/python" -c 'import django; django.setup(); import verein.seed'
}
once install
once seed "$HERE"/ephios/verein/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
