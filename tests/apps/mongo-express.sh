#!/usr/bin/env bash
# mongo-express: server-rendered pages over the MongoDB of a seed library, edited as JSON text. Start at /db/seedbank/.
# No login. MongoDB listens on a socket in the data folder alone, and runs no scripts. GET /__dump answers its data.
# Usage: mongo-express.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.0.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
# 1.0.2 needs packages from outside npm, and 1.1.0-rc-4 has no built scripts.
prepare mongo-express 1.0.0 "${1:-}"

install() {
  from_npm "mongo-express@$VERSION" express@4.18.1 mongodb@4.17.2 bson@4.7.2 mongodb-query-parser@2.5.0
  # The page links say runAggregate=false, which this release takes for true, so that no list has a second page.
  sed -i 's/!!req.query.runAggregate/req.query.runAggregate === "on" || req.query.runAggregate === "true"/' \
    node_modules/mongo-express/lib/routes/collection.js
  rm -rf env
  micromamba create -q -y -p "$APP/env" -c conda-forge mongodb=8.0.23 >/dev/null
}
once install

NODE_ENV=production NODE_PATH="$APP/node_modules" exec node "$HERE/mongo-express/server.cjs" "$PORT" "$BIN/mongod"
