#!/usr/bin/env bash
# Apache Superset: a single-page app (React, Ant Design, REST) over a bakery chain's charts, dashboards and queries.
# Start at /superset/welcome/. Login at /login/ as swarm / swarm-pass-1 or other / swarm-pass-2.
# Both edit content. Neither can add a database connection, so it reaches no server. It sends no mail.
# Usage: superset.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.0.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare superset 5.0.0 "${1:-}"
export SUPERSET_CONFIG_PATH="$HERE/superset/settings.py" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "apache-superset==$VERSION" -r "$HERE/superset/requirements.txt"
  # The pages load a telemetry pixel, which this release has no setting for.
  grep -lZ 'scarf\.sh' "$APP"/env/lib/*/site-packages/superset/static/assets/*.js |
    xargs -0r sed -i -E 's#https://[a-z.]*scarf\.sh#data:,#g'
}
seed() {
  export SUPERSET_HOME="$APP"
  rm -f site.db sales.db
  "$BIN/python" "$HERE/superset/bakery.py" > seed.log 2>&1 || { tail -30 seed.log >&2; exit 1; }
}
once install "$HERE/superset/requirements.txt"
once seed "$HERE/superset/bakery.py"

cp "$APP/site.db" .
SUPERSET_HOME="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call superset.app:create_app
