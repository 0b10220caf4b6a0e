#!/usr/bin/env bash
# Lino Così: a small firm's contacts, products and invoices, a single-page app (React, PrimeReact) on Django. Start at /.
# Sign in from / as swarm / swarm-pass-1 or other / swarm-pass-2. It sends no mail and opens no connection.
# Usage: lino-cosi.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 26.4.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare lino-cosi 26.4.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=books.settings PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "lino-cosi==$VERSION" lino==26.10.8 lino-xl==26.10.5 lino-react==26.10.1 django==5.2.20 \
    waitress==3.0.2 whitenoise==6.12.0
}
seed() {
  # Lino keeps its database and caches beside its settings.
  rm -rf books; cp -r "$HERE/lino-cosi" books
  "$BIN/python" -m django prep --noinput >/dev/null
  "$BIN/python" -c 'import django; django.setup(); import books.seed'
  "$BIN/python" -m django buildcache >/dev/null
}
once install
once seed "$HERE"/lino-cosi/*.py

cp -a "$APP/books" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" books.wsgi:application
