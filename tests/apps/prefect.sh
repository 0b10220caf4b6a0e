#!/usr/bin/env bash
# Prefect server: a single-page app (React, REST) over the data jobs of a ferry line. Start at /v2/dashboard.
# No login. It manages rows only: with no worker and no background service, no run starts and no automation fires.
# Usage: prefect.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 3.9.9).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare prefect 3.9.9 "${1:-}"
export PYTHONWARNINGS=ignore
export DO_NOT_TRACK=1 PREFECT_SERVER_ANALYTICS_ENABLED=false PREFECT_SERVER_UI_SHOW_PROMOTIONAL_CONTENT=false
# A relative address keeps the page's requests on the proxy's port.
export PREFECT_SERVER_UI_API_URL=/api PREFECT_SERVER_UI_STATIC_DIRECTORY="$APP/ui" PREFECT_SERVER_DATABASE_TIMEOUT=30

install() {
  from_pypi "prefect==$VERSION" fastapi==0.165.2 pydantic==2.14.4 sqlalchemy==2.1.10 uvicorn==0.58.0
}
seed() { rm -rf home; PREFECT_HOME="$APP/home" "$BIN/python" "$HERE/prefect/ferries.py" seed; }
once install
once seed "$HERE/prefect/ferries.py"

cp "$APP"/home/prefect.db* .
export PREFECT_HOME="$DATA" PREFECT_SERVER_DATABASE_MIGRATE_ON_START=false PREFECT_API_BLOCKS_REGISTER_ON_START=false
exec "$BIN/python" "$HERE/prefect/ferries.py" "$PORT"
