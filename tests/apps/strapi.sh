#!/usr/bin/env bash
# Strapi: a single-page app (React) on REST, over the content of a walking guide. Start at /admin/content-manager.
# Login at /admin/auth/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2. Both are editors.
# Usage: strapi.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.23.6).
# Installs on first use, which needs a C++ compiler. Has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare strapi 5.23.6 "${1:-}"
use_node22
export PORT STRAPI_TELEMETRY_DISABLED=true STRAPI_DISABLE_LICENSE_PING=true NO_UPDATE_NOTIFIER=1
export NODE_PATH="$APP/node_modules" NODE_COMPILE_CACHE="$APP/compiled" XDG_CONFIG_HOME="$APP/settings"

install() {
  echo '{"name": "guide", "version": "1.0.0", "strapi": {"telemetryDisabled": true}}' > package.json
  from_npm "@strapi/strapi@$VERSION" better-sqlite3@12.4.1 react@18.3.1 react-dom@18.3.1 react-router-dom@6.30.1 \
    styled-components@6.1.19
  # No prebuilt binary is fetched, and without optimising it compiles in a fraction of the time.
  CFLAGS=-O0 CXXFLAGS=-O0 npm_config_build_from_source=true npm rebuild --loglevel error better-sqlite3
}
build() {
  rm -rf config src build
  node "$HERE/strapi/project.cjs"
  NODE_OPTIONS=--max-old-space-size=4096 node_modules/.bin/strapi build --silent
}
seed() { rm -f site.db; DATABASE="$APP/site.db" node "$HERE/strapi/seed.cjs"; }
once install
once build "$HERE/strapi/project.cjs"
once seed "$HERE"/strapi/*

# Uploads go into the project's folder, so each start has its own.
cp -r "$APP"/{package.json,favicon.png,config,src,public,site.db} .; ln -s "$APP"/{node_modules,build} .
export DATABASE="$DATA/site.db" NODE_ENV=production
exec node -e 'require("@strapi/strapi").createStrapi().start()'
