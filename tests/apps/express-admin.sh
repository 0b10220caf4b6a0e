#!/usr/bin/env bash
# Express Admin: a database admin in Express and Bootstrap, in Spanish, over a repair shop's PostgreSQL. Start at /.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Both may change everything.
# PostgreSQL comes from conda-forge and listens on a socket file only. GET /__dump answers its data as JSON.
# Usage: express-admin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.0.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare express-admin 2.0.0 "${1:-}"
export NODE_PATH="$APP/node_modules" NODE_ENV=production TZ=UTC

install() {
  from_npm "express-admin@$VERSION" express@4.21.2 pg@8.13.1
  install_postgres
}
seed() {
  new_database
  "$APP/postgres/bin/psql" -q -v ON_ERROR_STOP=1 -f "$HERE/express-admin/seed.sql" "$DATABASE_URL"
  stop_database
}
once install
once seed "$HERE/express-admin/seed.sql"

cp -a "$APP/db" .
start_database "$DATA/db"
exec node "$HERE/express-admin/serve.cjs" "$PORT"
