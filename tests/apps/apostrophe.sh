#!/usr/bin/env bash
# ApostropheCMS in Spanish: a town library's books, authors and activities, edited in dialogs (Vue, REST). Start at /.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Both are editors. It embeds nothing and sends no mail.
# PostgreSQL comes from conda-forge and listens on a socket file only. GET /__dump answers its data as JSON.
# Usage: apostrophe.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 4.32.2).
# Installs and builds on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare apostrophe 4.32.2 "${1:-}"
use_node22
export NODE_ENV=production APOS_RELEASE_ID=1 ADDRESS=127.0.0.1 PORT
unset APOS_DB_URI APOS_MONGODB_URI

install() {
  echo '{"name": "biblioteca"}' > package.json
  from_npm "apostrophe@$VERSION" @apostrophecms/vite@1.1.2
  install_postgres
}
site() {
  cp "$HERE"/apostrophe/*.js .
  mkdir -p modules/@apostrophecms/home-page/views
  cp "$HERE/apostrophe/page.html" modules/@apostrophecms/home-page/views
}
build() {
  new_database
  node app.js @apostrophecms/asset:build > build.log
  stop_database
}
seed() {
  new_database
  node app.js @apostrophecms/migration:migrate > seed.log
  node app.js libro:seed >> seed.log
  stop_database
}
once install
once site "$HERE"/apostrophe/*
once build "$APP/.install"
once seed "$HERE"/apostrophe/*.js

cp -a "$APP/db" .
start_database "$DATA/db"
cd "$APP"
exec node app.js
