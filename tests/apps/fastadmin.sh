#!/usr/bin/env bash
# FastAdmin: a single-page app (React, Ant Design, hash routes, REST), over a holiday lettings agency. Start at /admin/.
# Login at /admin/#/sign-in as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: fastadmin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.10.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare fastadmin 0.10.0 "${1:-}"
export ADMIN_SITE_NAME="Coast Lettings" ADMIN_USER_MODEL=Account ADMIN_USER_MODEL_USERNAME_FIELD=username
export ADMIN_SECRET_KEY=for-tests-only-and-long-enough-to-sign ADMIN_SESSION_COOKIE_SECURE=false

install() {
  # It needs a later Python than swarm does.
  rm -rf python
  micromamba create -q -y -p "$APP/python" -c conda-forge python=3.12 >/dev/null
  PYTHON="$APP/python/bin/python" from_pypi "fastadmin[fastapi,sqlalchemy]==$VERSION" fastapi==0.169.1 sqlalchemy==2.1.10 \
    aiosqlite==0.22.1 uvicorn==0.58.0
}
seed() { rm -f site.db; "$BIN/python" "$HERE/fastadmin/lettings.py" seed; }
once install
once seed "$HERE/fastadmin/lettings.py"

cp "$APP/site.db" .
exec "$BIN/python" "$HERE/fastadmin/lettings.py" "$PORT"
