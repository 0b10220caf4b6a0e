#!/usr/bin/env bash
# Oscar: a shop's dashboard, with hand-made pages, tabbed forms and a rich-text editor. Start at /dashboard/.
# Login at /dashboard/login/ as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# Usage: django-oscar.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 4.2.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-oscar 4.2.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=pantry.settings PYTHONPATH="$HERE/django-oscar" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "django-oscar[sorl-thumbnail]==$VERSION" django==5.2.20 django-treebeard==7.0.3 waitress==3.0.2 whitenoise==6.12.0
  # It then takes its own copy of jQuery.
  sed -i '/ajax.googleapis.com/d' "$APP"/env/lib/*/site-packages/oscar/templates/oscar/base.html
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django shell -v 0 -c 'import pantry.seed'
}
once install
once seed "$HERE"/django-oscar/pantry/*.py

cp -r "$APP"/{site.db,media} .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
