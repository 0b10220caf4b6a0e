#!/usr/bin/env bash
# EverShop's admin (React, GraphQL, REST): a shop's products, categories, coupons and customers. Start at /admin.
# Login at /admin/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2. Both are administrators.
# PostgreSQL comes from conda-forge and listens on a socket file only. It sends no mail and opens no other connection.
# GET /__dump answers its data as JSON.
# Usage: evershop.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.2.1).
# Installs and builds on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare evershop 2.2.1 "${1:-}"
export PORT DB_HOST="$APP/db" DB_PORT=5432 DB_USER=app DB_NAME=postgres SUPPRESS_NO_CONFIG_WARNING=1
export JWT_ADMIN_SECRET="for tests only, and long enough to sign with"
export JWT_ADMIN_REFRESH_SECRET="$JWT_ADMIN_SECRET, again"
SHOP="$APP/node_modules/@evershop/evershop/dist"
confined=(env NODE_OPTIONS="--require \"$HERE/evershop/confine.cjs\"" node "$SHOP/bin/evershop.js")

install() {
  # It uses concat-stream and does not ask for it.
  from_npm "@evershop/evershop@$VERSION" concat-stream@2.0.0
  install_postgres
  # A button on every page would open the makers' survey, and a benchmark sends more than five requests a second.
  rm -f "$SHOP/modules/cms/pages/admin/all/Survey.js"
  sed -i '/app.use(rateLimiter)/d' "$SHOP/bin/lib/addDefaultMiddlewareFuncs.js"
  # It says that it finds no database, and builds without one.
  "${confined[@]}" build
  [ -d .evershop/build ]
}
seed() {
  new_database
  # The first start makes the tables. It has a port of its own, so that nobody takes it for the app.
  local port shop
  port="$(node -e 's = net.createServer().listen(0, "127.0.0.1", () => { console.log(`${s.address().port}`); s.close(); })')"
  set -m; PORT="$port" "${confined[@]}" start & shop=$!; set +m
  trap "kill -KILL -- -$shop" EXIT
  until (: <> "/dev/tcp/127.0.0.1/$port") 2>/dev/null; do kill -0 "$shop"; sleep 0.5; done
  "${confined[@]}" user:create --name Swarm --email swarm@example.com --password swarm-pass-1
  "${confined[@]}" user:create --name Other --email other@example.com --password swarm-pass-2
  node "$HERE/evershop/seed.mjs" "http://127.0.0.1:$port"
  # It works off a queue of events, which give each record its address.
  while [ "$("$APP/postgres/bin/psql" -At "$DATABASE_URL" -c 'SELECT count(*) FROM event')" != 0 ]; do sleep 0.5; done
  kill -KILL -- "-$shop"; trap - EXIT
  stop_database
}
once install
once seed "$HERE/evershop/seed.mjs"

cp -a "$APP/db" .
ln -s "$APP/.evershop" "$APP/node_modules" "$APP/package.json" .
mkdir media public
start_database "$DATA/db"
DB_HOST="$DATA/db" exec "${confined[@]}" start
