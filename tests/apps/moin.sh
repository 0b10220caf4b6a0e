#!/usr/bin/env bash
# MoinMoin 2: a server-rendered wiki (Flask) on files, with an observatory's handbook. Start at /Home.
# Login at /+login as swarm / swarm-pass-1 or other / swarm-pass-2. Both may edit and destroy. It sends no mail.
# GET /__dump answers its data as JSON.
# Usage: moin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.0.0b5).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare moin 2.0.0b5 "${1:-}"
export MOINCFG="$HERE/moin/wikiconfig.py" PYTHONPATH="$HERE/moin" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() {
  from_pypi "moin==$VERSION" flask==3.1.3 werkzeug==3.1.9 waitress==3.0.2
}
seed() {
  rm -rf seeded; mkdir -p seeded/wiki
  (
    cd seeded
    "$BIN/moin" index-create
    "$BIN/moin" account-create -n swarm -e swarm@example.com -p swarm-pass-1
    "$BIN/moin" account-create -n other -e other@example.com -p swarm-pass-2
    "$BIN/python" "$HERE/moin/seed.py"
  )
}
once install
once seed "$HERE"/moin/{seed,wikiconfig}.py

cp -a "$APP/seeded/." .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" serve:app
