#!/usr/bin/env bash
# django-wiki: a tree of Markdown articles with revisions, attachments, images and permissions. Start at /.
# Login at /_accounts/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Each has articles closed to the other.
# Usage: django-wiki.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.13.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-wiki 0.13.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=harbour.settings PYTHONPATH="$HERE/django-wiki" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "wiki==$VERSION" django==5.2.20 django-mptt==0.16.0 django-nyt==1.6.0 sorl-thumbnail==12.11.0 \
    markdown==3.9 bleach==6.4.0 pillow==13.0.0 waitress==3.0.2 whitenoise==6.12.0
}
seed() {
  rm -rf site.db media
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django shell -v 0 -c 'import harbour.seed'
}
once install
once seed "$HERE"/django-wiki/harbour/*.py

cp -r "$APP"/{site.db,media} .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
