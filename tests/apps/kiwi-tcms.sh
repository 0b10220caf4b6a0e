#!/usr/bin/env bash
# Kiwi TCMS: a test case manager (Django, jQuery DataTables, JSON-RPC). Start at /.
# Login at /accounts/login/ as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2 (a tester).
# Usage: kiwi-tcms.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 12.4).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
# The first start takes several minutes, most of them in migrations.
. "$(dirname "$0")/common.sh"
prepare kiwi-tcms 12.4 "${1:-}"
export DJANGO_SETTINGS_MODULE=lab.settings PYTHONPATH="$HERE/kiwi-tcms" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  # It needs an earlier Python than swarm does.
  rm -rf python
  micromamba create -q -y -p "$APP/python" -c conda-forge python=3.10 >/dev/null
  # The list leaves out uWSGI, which would be compiled.
  PYTHON="$APP/python/bin/python" from_pypi -r "$HERE/kiwi-tcms/requirements.txt"
  "$APP/python/bin/python" -m pip --python "$BIN/python" install -q --no-deps "kiwitcms==$VERSION"
  # Its Markdown editor would fetch a dictionary from outside.
  sed -i 's|https://cdn.jsdelivr.net/|data:,|g' env/lib/*/site-packages/tcms/node_modules/simplemde/dist/simplemde.min.js
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django shell -c 'import lab.seed'
}
once install "$HERE/kiwi-tcms/requirements.txt"
once seed "$HERE"/kiwi-tcms/lab/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
