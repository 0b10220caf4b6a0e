#!/usr/bin/env bash
# django-machina: a forum in Spanish, with polls, attachments, a Markdown editor and a full-text search. Start at /.
# Login at /cuenta/entrar/ as swarm / swarm-pass-1 or other / swarm-pass-2. Both moderate, and manage forums at /admin/.
# Usage: django-machina.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.3.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-machina 1.3.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=foro.settings PYTHONPATH="$HERE/django-machina" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "django-machina==$VERSION" django==4.2.30 django-haystack==3.4.0 django-mptt==0.25.0 whoosh==2.7.4 \
    waitress==3.0.2 whitenoise==6.12.0
  # The editor would fetch its icons from another host. The site's own styles have them.
  sed -i 's/new EasyMDE({/&autoDownloadFontAwesome:false,/' env/lib/*/site-packages/machina/static/machina/build/js/*editor.min.js
}
seed() {
  rm -rf site.db index
  "$BIN/python" -m django migrate -v 0
  SEEDING=1 "$BIN/python" -m django shell -v 0 -c 'import foro.seed'
  "$BIN/python" -m django rebuild_index --noinput -v 0
}
once install
once seed "$HERE"/django-machina/foro/*.py

cp -r "$APP"/{site.db,index} .
# One thread, since Django 4.2 on SQLite and the search index both fail when two requests write at once.
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --threads=1 --call django.core.wsgi:get_wsgi_application
