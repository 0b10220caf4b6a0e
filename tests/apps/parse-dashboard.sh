#!/usr/bin/env bash
# Parse Dashboard: a single-page data browser (React) for Parse Server on PostgreSQL, over a bicycle hire's records.
# Start at /apps/hire/browser/Bicycle. Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2.
# The server opens no connection but to its database's socket file. GET /__dump answers its data as JSON.
# Usage: parse-dashboard.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 7.5.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare parse-dashboard 7.5.0 "${1:-}"
. "$HERE/postgres.sh"
use_node22
export NODE_ENV=production NODE_PATH="$APP/node_modules" NODE_OPTIONS=--no-deprecation

install() {
  from_npm "parse-dashboard@$VERSION" parse-server@8.2.5
  install_postgres
}
# The pages would fetch their fonts from another host.
keep_local() {
  sed -i -E 's|@import ?(url)?\(?[\\"]*https://fonts\.googleapis\.com[^;]*;||g' node_modules/parse-dashboard/Parse-Dashboard/public/bundles/*.js
}
seed() {
  new_database
  node "$HERE/parse-dashboard/seed.cjs"
  stop_database
}
once install
once keep_local "$APP/.install"
once seed "$HERE"/parse-dashboard/*

cp -a "$APP/db" .
start_database "$DATA/db"
exec node "$HERE/parse-dashboard/serve.cjs" "$PORT"
