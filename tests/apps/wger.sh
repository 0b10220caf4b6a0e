#!/usr/bin/env bash
# wger: workouts, meal plans, body weight and ingredients, in Django and Bootstrap, with some React. Start at /en/dashboard.
# Login at /en/user/login as swarm / swarm-pass-1 or other / swarm-pass-2. Both may edit ingredients. It sends no mail.
# Usage: wger.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare wger 2.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=club.settings PYTHONPATH="$HERE/wger" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore APP

install() {
  from_pypi "wger==$VERSION" setuptools==65.5.0 -r "$HERE/wger/requirements.txt"
}
# The package leaves its scripts and styles to yarn.
assets() {
  from_npm bootstrap@4.6.2 components-font-awesome@5.9.0 d3@5.16.0 datatables@1.10.18 devbridge-autocomplete@1.4.11 \
    jquery@3.6.1 masonry-layout@4.2.2 metrics-graphics@2.15.6 shariff@3.2.1 tinymce@5.10.5 sass@1.55.0 \
    Sortable@npm:sortablejs@1.15.0
  rm -rf static; mkdir -p static/scss
  ln -s ../node_modules static/yarn
  cp env/lib/*/site-packages/wger/core/static/scss/main.scss static/scss
  node_modules/.bin/sass -q --no-source-map static/scss/main.scss static/yarn/bootstrap-compiled.css
  ln -sf jquery.dataTables.min.js node_modules/datatables/media/js/jquery.datatables.min.js
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -c 'import django; django.setup(); import club.seed'
}
once install "$HERE/wger/requirements.txt"
once assets
once seed "$HERE"/wger/club/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
