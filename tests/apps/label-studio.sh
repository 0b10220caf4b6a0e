#!/usr/bin/env bash
# Label Studio: a single-page app (React, REST) in which a team labels texts, in projects of tasks. Start at /projects/.
# It opens no connection, so webhooks are stored and never called. Storage in local folders is off.
# Login at /user/login/ as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2, of one organization.
# Usage: label-studio.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.23.2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare label-studio 1.23.2 "${1:-}"
export DJANGO_SETTINGS_MODULE=bureau.settings PYTHONPATH="$HERE/label-studio"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() { from_pypi --no-deps "label-studio==$VERSION" -r "$HERE/label-studio/requirements.txt"; }
tables() {
  rm -rf empty; mkdir empty; cd empty
  HOME="$PWD" "$BIN/python" -m django migrate -v 0 --skip-checks >/dev/null
}
seed() {
  rm -rf seeded; cp -a empty seeded; cd seeded
  HOME="$PWD" "$BIN/python" -m bureau.seed
}
once install "$HERE/label-studio/requirements.txt"
once tables "$APP/.install"
once seed "$APP/.tables" "$HERE/label-studio/bureau/seed.py"

cp "$APP/seeded/site.db" .
HOME="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" label_studio.core.wsgi:application
