#!/usr/bin/env bash
# CRUDAdmin: an admin for FastAPI whose lists are swapped in by htmx, here over a plant nursery. Start at /admin/.
# Login at /admin/login as swarm / swarm-pass-1 or other / swarm-pass-2. Both are superusers.
# Usage: crudadmin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.6.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare crudadmin 0.6.0 "${1:-}"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "crudadmin==$VERSION" crudauth==0.8.2 fastcrud==0.23.0 fastapi==0.170.9 starlette==1.11.2 \
    sqlalchemy==2.1.10 pydantic==2.14.4 aiosqlite==0.22.1 uvicorn==0.58.0
  # Its one file from a CDN is a font.
  sed -i '/fonts.googleapis.com/d' env/lib/python*/site-packages/crudadmin/templates/base/base.html
}
once install

exec "$BIN/uvicorn" --app-dir "$HERE/crudadmin" --host 127.0.0.1 --port "$PORT" --log-level warning nursery:app
