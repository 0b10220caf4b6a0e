#!/usr/bin/env bash
# ColdFront: a computing centre's projects, grants and allocations, in Django. Start at /.
# Publications are off, since they are looked up on other hosts. It sends no mail.
# Login at /user/login as swarm / swarm-pass-1 or other / swarm-pass-2. Each leads projects, and neither is staff.
# Usage: coldfront.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.1.10).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare coldfront 1.1.10 "${1:-}"
export DJANGO_SETTINGS_MODULE=centre.settings PYTHONPATH="$HERE/coldfront" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export STATIC_ROOT="$APP/static" SECRET_KEY=for-tests-only PUBLICATION_ENABLE=False ENABLE_SU=False
export PROJECT_ENABLE_PROJECT_REVIEW=False

install() {
  from_pypi "coldfront==$VERSION" -r "$HERE/coldfront/requirements.txt"
  "$BIN/python" -m django collectstatic --no-input -v 0
}
seed() {
  rm -f site.db
  echo yes | "$BIN/python" -m django initial_setup >/dev/null
  "$BIN/python" -c 'import django; django.setup(); import centre.seed'
}
once install "$HERE/coldfront/requirements.txt"
once seed "$HERE"/coldfront/centre/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
