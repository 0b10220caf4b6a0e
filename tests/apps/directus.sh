#!/usr/bin/env bash
# Directus: a single-page app (Vue) on REST, over the collections of a festival. Start at /admin/content.
# Login at /admin/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# Usage: directus.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 11.9.2).
# Installs on first use, which needs a C++ compiler. Has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare directus 11.9.2 "${1:-}"
use_node22
export HOST=127.0.0.1 PORT SECRET=local-benchmark-only DB_CLIENT=sqlite3 DB_FILENAME=site.db LOG_LEVEL=warn
export TELEMETRY=false EMAIL_VERIFY_SETUP=false PRESSURE_LIMITER_ENABLED=false LOGIN_STALL_TIME=0
export NODE_COMPILE_CACHE="$APP/compiled"
# The `directus` command would first ask the registry for a newer version.
DIRECTUS="$APP/node_modules/@directus/api/dist/cli/run.js"

install() {
  from_npm "directus@$VERSION"
  CFLAGS=-O1 CXXFLAGS=-O0 npm_config_build_from_source=true npm rebuild --loglevel error sqlite3 isolated-vm
}
seed() {
  rm -f site.db seed.sock; mkdir -p uploads extensions
  ADMIN_EMAIL=root@example.com ADMIN_PASSWORD=not-for-the-audit node "$DIRECTUS" bootstrap
  UNIX_SOCKET_PATH=seed.sock node "$DIRECTUS" start &
  trap "kill $!" EXIT
  node "$HERE/directus/seed.mjs" seed.sock
}
once install
once seed "$HERE/directus/seed.mjs"

cp "$APP/site.db" .; echo {} > package.json; mkdir uploads extensions
exec node "$DIRECTUS" start
