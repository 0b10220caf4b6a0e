#!/usr/bin/env bash
# doccano: a single-page app (Nuxt, Vuetify, REST) in which a team labels texts. Start at /projects.
# Login at /auth as swarm / swarm-pass-1 or other / swarm-pass-2. Each has projects that are private to them.
# Usage: doccano.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.8.4).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare doccano 1.8.4 "${1:-}"
BACKEND="$APP/env/lib/python3.10/site-packages/backend"
export DJANGO_SETTINGS_MODULE=desk.settings PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore STANDALONE=True
export PYTHONPATH="$HERE/doccano"

install() {
  # It needs an earlier Python than swarm does.
  rm -rf python
  micromamba create -q -y -p "$APP/python" -c conda-forge python=3.10 >/dev/null
  # The list leaves out what only cloud storage and the task monitor need.
  PYTHON="$APP/python/bin/python" from_pypi --no-deps "doccano==$VERSION" -r "$HERE/doccano/requirements.txt"
}
quieten() {
  # Its Markdown editor would report each use, and a project's home page would load a video player.
  find "$BACKEND" -path '*/_nuxt/*' \( -name '*.gz' -delete -o -name '*.js' -exec sed -i -E \
    's|https://www.google-analytics.com|data:,|g; s|\w+\+"//www.youtube.com/iframe_api"|"data:text/javascript,"|' {} + \)
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django create_roles >/dev/null
  "$BIN/python" -m django shell -c 'import desk.seed'
}
once install "$HERE/doccano/requirements.txt"
once quieten "$APP/.install"
PYTHONPATH+=":$BACKEND"
once seed "$HERE"/doccano/desk/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" config.wsgi:application
