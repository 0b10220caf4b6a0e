#!/usr/bin/env bash
# django-todo: shared task lists with assignees, comments, attachments and rows that are dragged. Start at /todo/.
# Login at /login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Each has lists that are closed to the other.
# Usage: django-todo.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.7.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-todo 2.7.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=hall.settings PYTHONPATH="$HERE/django-todo" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export NODE_MODULES="$APP/node_modules"

install() {
  from_pypi "django-todo==$VERSION" django==5.2.20 django-autocomplete-light==5.0.0 bleach==6.4.0 waitress==3.0.2 \
    whitenoise==6.12.0
  # Its templates leave these to the site.
  from_npm bootstrap@5.3.3 jquery@3.7.1
}
seed() {
  rm -rf site.db media
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django shell -v 0 -c 'import hall.seed'
}
once install
once seed "$HERE"/django-todo/hall/*.py

cp -r "$APP"/{site.db,media} .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
