#!/usr/bin/env bash
# Unleash: feature flags, segments, context fields and tag types, a single-page app (React, REST) on PostgreSQL.
# Start at /projects/default. Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Both are editors.
# PostgreSQL comes from conda-forge and listens on a socket file only. Telemetry and integrations are off.
# GET /__dump answers its data as JSON.
# Usage: unleash.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.10.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare unleash 6.10.1 "${1:-}"
export NODE_PATH="$APP/node_modules" NODE_ENV=production CHECK_VERSION=false SEND_TELEMETRY=false LOG_LEVEL=error
export SIMPLE_LOGIN_LIMIT_PER_MINUTE=1000
unset EMAIL_HOST OPENAI_API_KEY DATABASE_URL
# PostgreSQL does not run as root.
as=(setpriv --pdeathsig QUIT) owner="$(id -un)"
if [ "$(id -u)" = 0 ]; then owner=nobody; as+=(--reuid=nobody --regid="$(id -g nobody)" --clear-groups); fi

# Serves the database in the given folder until this shell, or the program that replaces it, ends.
start_database() {
  chown -R "$owner" "$1"
  "${as[@]}" "$APP/postgres/bin/postgres" -D "$1" -k "$1" -h '' -F -c shared_buffers=16MB -c jit=off 2> "$DATA/db.log" &
  until grep -qs 'ready to accept connections' "$DATA/db.log"; do
    kill -0 $! 2>/dev/null || { cat "$DATA/db.log" >&2; exit 1; }
    sleep 0.1
  done
  export DATABASE_URL="postgresql://fittrackee@/postgres?host=$1"
}

install() {
  from_npm "unleash-server@$VERSION"
  # The page would fetch its fonts and avatars from other hosts.
  sed -i -z -E 's|<link[^>]*https://fonts\.[^>]*>||g' node_modules/unleash-server/frontend/build/index.html
  sed -i 's|return `${base}.*|return "";|' node_modules/unleash-server/dist/lib/util/generateImageUrl.js
  [ -x postgres/bin/postgres ] || micromamba create -q -y -p "$APP/postgres" -c conda-forge postgresql=16 >/dev/null
}
seed() {
  rm -rf db; mkdir db; chown "$owner" db
  "${as[@]}" "$APP/postgres/bin/initdb" -D "$APP/db" -U unleash -A trust -E UTF8 --locale=C.UTF-8 -N >/dev/null
  start_database "$APP/db"
  node "$HERE/unleash/seed.cjs"
  kill -INT $!; wait $!
  rm "$DATA/db.log"
}
once install
once seed "$HERE"/unleash/*

cp -a "$APP/db" .
start_database "$DATA/db"
exec node "$HERE/unleash/serve.cjs" "$PORT"
