#!/usr/bin/env bash
# Vendure: a shop's admin, a single-page app (Angular) on GraphQL. Start at /admin/.
# Login at /admin/login as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: vendure.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 3.4.4).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare vendure 3.4.4 "${1:-}"
use_node22
export VENDURE_DISABLE_TELEMETRY=true NODE_PATH="$APP/node_modules" NODE_COMPILE_CACHE="$APP/compiled"

install() {
  from_npm "@vendure/core@$VERSION" "@vendure/admin-ui-plugin@$VERSION" sql.js@1.13.0
  # Its limit on static files is below the benchmark's cap, and has no setting.
  sed -i 's/? 500 : 2000/? 1e6 : 1e6/' node_modules/@vendure/admin-ui-plugin/lib/src/plugin.js
}
seed() { node "$HERE/vendure/seed.cjs" 0 seeded.db; }
once install
once seed "$HERE"/vendure/*

exec node "$HERE/vendure/server.cjs" "$PORT" "$APP/seeded.db"
