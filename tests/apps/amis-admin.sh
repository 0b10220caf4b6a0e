#!/usr/bin/env bash
# FastAPI-Amis-Admin: a single-page app (amis components, hash routes, forms in dialogs), in German, over a wine
# merchant. Start at /admin/. Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Notizen are private.
# Usage: amis-admin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.7.3).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare amis-admin 0.7.3 "${1:-}"
export LANGUAGE=de_DE

install() {
  from_pypi "fastapi-amis-admin==$VERSION" fastapi==0.115.12 pydantic==2.10.6 sqlalchemy==2.0.59 sqlmodel==0.0.22 \
    pydantic-settings==2.8.1 aiosqlite==0.22.1 greenlet==3.5.6 uvicorn==0.58.0
  # What the page would load from a CDN, in the same layout.
  rm -rf static
  for package in amis@6.3.0 vue@2.7.14 history@5.3.0; do
    mkdir -p "static/$package"
    tar xzf "$(npm pack --silent "$package")" -C "static/$package" --strip-components 1
  done
  rm ./*.tgz
  # The SDK comes with its German words in a file that the page does not load.
  { echo ';'; grep -v '^import ' static/amis@6.3.0/sdk/locale/de-DE.js; } >> static/amis@6.3.0/sdk/sdk.js
}
once install

exec "$BIN/python" "$HERE/amis-admin/weinhandel.py" "$PORT" "$APP/static"
