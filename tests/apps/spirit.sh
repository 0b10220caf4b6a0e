#!/usr/bin/env bash
# Spirit: a server-rendered forum (Django), here that of a walking club. Start at /.
# Login at /user/login/ as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2. Each has private topics.
# Usage: spirit.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.14.3).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare spirit 0.14.3 "${1:-}"
export DJANGO_SETTINGS_MODULE=club.settings PYTHONPATH="$HERE/spirit" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() { from_pypi "django-spirit==$VERSION" django==5.2.20 waitress==3.0.2 whitenoise==6.12.0; }
seed() {
  rm -rf site.db search
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django shell -v 0 -c 'import club.seed'
  "$BIN/python" -m django rebuild_index --noinput -v 0
}
once install
once seed "$HERE"/spirit/club/*.py

cp -r "$APP"/{site.db,search} .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
