#!/usr/bin/env bash
# Payload in French: a single-page app (Next.js) on REST, over a wine merchant's catalogue. Start at /admin.
# Login at /admin/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# It sends no mail and no telemetry, and shows no Gravatar.
# Usage: payload.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 3.90.2).
# Installs and builds on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare payload 3.90.2 "${1:-}"
use_node22
export NEXT_TELEMETRY_DISABLED=1 DATABASE="$APP/site.db" XDG_CONFIG_HOME="$APP/settings"

install() {
  echo '{"name": "cave", "type": "module"}' > package.json
  from_npm {payload,@payloadcms/{next,ui,db-sqlite,translations}}"@$VERSION" next@15.4.11 react{,-dom}@19.1.2 graphql@16.11.0
}
build() {
  rm -rf app .next
  cp "$HERE/payload/payload.config.js" .
  node "$HERE/payload/project.cjs"
  NODE_OPTIONS=--max-old-space-size=4096 node_modules/.bin/next build --no-lint > build.log
}
seed() { rm -f site.db*; cp "$HERE/payload/seed.js" .; node seed.js; }
once install
once build "$HERE"/payload/{payload.config.js,project.cjs}
once seed "$HERE"/payload/*

cp "$APP"/site.db* .
DATABASE="$DATA/site.db" exec "$APP/node_modules/.bin/next" start "$APP" -H 127.0.0.1 -p "$PORT"
