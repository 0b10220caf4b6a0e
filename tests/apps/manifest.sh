#!/usr/bin/env bash
# Manifest's admin panel (Angular, REST): a bicycle workshop's customers, repairs, parts and suppliers. Start at /.
# Login at /auth/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2. Both are administrators.
# It keeps its rows in SQLite and opens no connection.
# Usage: manifest.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 4.17.13).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare manifest 4.17.13 "${1:-}"
use_node22
export PORT NODE_ENV=production DB_CONNECTION=sqlite DB_PATH=site.db MANIFEST_FILE_PATH="$HERE/manifest/workshop.yml"
export TOKEN_SECRET_KEY="for tests only" BASE_URL="http://127.0.0.1:$PORT"
unset S3_BUCKET DB_DROP_SCHEMA
confined=(node --require "$HERE/manifest/confine.cjs")
SERVER="$APP/node_modules/manifest/dist/manifest/src"

install() {
  rm -rf node_modules
  from_npm "manifest@$VERSION"
  CFLAGS=-O0 CXXFLAGS=-O0 npm_config_build_from_source=true npm rebuild --loglevel error sqlite3
  # The pages would fetch a font from another host, and ask the makers for a newer version.
  cd node_modules/manifest/dist/admin
  sed -i 's|https://fonts.googleapis.com/css|data:text/css,/*|g' ./*.{html,css,js}
  sed -i 's|checkForUpdates(){|&return;|' main.*.js
}
seed() {
  rm -f site.db
  "${confined[@]}" "$HERE/manifest/seed.cjs" "$SERVER"
}
once install
once seed "$HERE"/manifest/{seed.cjs,workshop.yml}

cp "$APP/site.db" .
ln -s "$APP/node_modules" .
exec "${confined[@]}" "$SERVER/main.js"
