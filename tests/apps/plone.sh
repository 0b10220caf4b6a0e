#!/usr/bin/env bash
# Plone with its Classic UI: a nature park's pages, news, events and files, on Zope's object database. Start at /park/.
# Login at /park/login as swarm / swarm-pass-1 (a site administrator) or other / swarm-pass-2 (a contributor).
# Neither is a manager, who could run code. It sends no mail and opens no connection. GET /__dump answers JSON.
# Usage: plone.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.2.2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare plone 6.2.2 "${1:-}"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore TZ=UTC CHAMELEON_CACHE="$APP/templates"

install() {
  # Left to itself, the installer takes a prerelease of the layout.
  from_pypi "Products.CMFPlone==$VERSION" plone.app.layout==6.0.2 Zope==6.3 waitress==3.1.0 setuptools==80.9.0
}
seed() {
  rm -rf seeded; mkdir -p seeded templates; cd seeded
  "$BIN/python" "$HERE/plone/seed.py"
}
once install
once seed "$HERE"/plone/{instance,seed}.py

cp -a "$APP/seeded/." .
exec "$BIN/python" "$HERE/plone/serve.py" "$PORT"
