#!/usr/bin/env bash
# Unleash: feature flags, segments, context fields and tag types, a single-page app (React, REST) on PostgreSQL.
# Start at /projects/default. Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Both are editors.
# PostgreSQL comes from conda-forge and listens on a socket file only. Telemetry and integrations are off.
# GET /__dump answers its data as JSON.
# Usage: unleash.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.10.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare unleash 6.10.1 "${1:-}"
export NODE_PATH="$APP/node_modules" NODE_ENV=production CHECK_VERSION=false SEND_TELEMETRY=false LOG_LEVEL=error
export SIMPLE_LOGIN_LIMIT_PER_MINUTE=1000
unset EMAIL_HOST OPENAI_API_KEY DATABASE_URL

install() {
  from_npm "unleash-server@$VERSION"
  # The page would fetch its fonts and avatars from other hosts.
  sed -i -z -E 's|<link[^>]*https://fonts\.[^>]*>||g' node_modules/unleash-server/frontend/build/index.html
  sed -i 's|return `${base}.*|return "";|' node_modules/unleash-server/dist/lib/util/generateImageUrl.js
  install_postgres
}
seed() {
  new_database
  node "$HERE/unleash/seed.cjs"
  stop_database
}
once install
once seed "$HERE"/unleash/*

cp -a "$APP/db" .
start_database "$DATA/db"
exec node "$HERE/unleash/serve.cjs" "$PORT"
