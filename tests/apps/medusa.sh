#!/usr/bin/env bash
# Medusa: a shop's products, collections, customers and inventory, a single-page app (React, REST) on PostgreSQL.
# Start at /app/products. Login at /app/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# PostgreSQL comes from conda-forge and listens on a socket file only. It sends no telemetry and no mail.
# GET /__dump answers its data as JSON.
# Usage: medusa.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.21.2).
# Installs and builds on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare medusa 2.21.2 "${1:-}"
use_node22
export MEDUSA_DISABLE_TELEMETRY=true XDG_CONFIG_HOME="$APP/settings" NODE_ENV=production LOG_LEVEL=error DATA PORT
medusa="$APP/node_modules/.bin/medusa"
unset DATABASE_URL REDIS_URL

install() {
  echo '{"name": "shop"}' > package.json
  from_npm @medusajs/{medusa,framework,cli,admin-sdk}@"$VERSION" react{,-dom}@18.3.1
  install_postgres
}
build() {
  cp "$HERE/medusa/medusa-config.js" .
  mkdir -p src/api; cp "$HERE/medusa/middlewares.js" src/api
  node "$HERE/medusa/build.cjs" > build.log
}
migrate() {
  new_database
  "$medusa" db:migrate
  "$medusa" user -e swarm@example.com -p swarm-pass-1
  "$medusa" user -e other@example.com -p swarm-pass-2
  stop_database
}
seed() {
  rm -rf seeded; cp -a db seeded
  start_database "$APP/seeded"
  cp "$HERE/medusa/seed.js" .
  "$medusa" exec ./seed.js
  stop_database
}
once install
once build "$HERE"/medusa/{build.cjs,medusa-config.js,middlewares.js}
once migrate "$APP/.install"
once seed "$HERE/medusa/seed.js"

cp -a "$APP/seeded" db
start_database "$DATA/db"
cd "$APP"
exec "$medusa" start --host 127.0.0.1 --port "$PORT"
