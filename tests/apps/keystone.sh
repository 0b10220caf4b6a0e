#!/usr/bin/env bash
# Keystone: a single-page app (Next.js) on GraphQL, over a theatre's productions, performances and people. Start at /.
# Login at /signin as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2. It sends no telemetry.
# Usage: keystone.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 8.1.0).
# Installs and builds on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare keystone 8.1.0 "${1:-}"
use_node22
export NEXT_TELEMETRY_DISABLED=1 KEYSTONE_TELEMETRY_DISABLED=1 CHECKPOINT_DISABLE=1 XDG_CONFIG_HOME="$APP/settings"
# Prisma would download the engine that migrates. The seed makes the tables itself.
export PRISMA_SCHEMA_ENGINE_BINARY=/bin/false DATABASE="$APP/site.db" PORT

install() {
  echo '{"name": "theatre"}' > package.json
  from_npm "@keystone-6/core@$VERSION" @keystone-6/auth@10.0.5 {prisma,@prisma/{client,adapter-libsql}}@7.9.1 next@16.5.2 \
    react{,-dom}@19.3.1 @keystar/ui@0.10.1 react-aria@3.50.0 react-stately@3.48.0 graphql@16.16.0 rxjs@7.8.2 \
    typescript@5.9.2
}
build() {
  rm -rf .keystone generated
  cp "$HERE/keystone/keystone.js" keystone.ts
  # The pages would fetch their font from another host.
  { grep -rl fonts.googleapis.com node_modules/{@keystar,@keystone-6}/*/dist || true; } |
    xargs -r sed -i -E 's|https://fonts\.googleapis\.com[^"'\'']*|data:text/css,|g'
  node_modules/.bin/keystone build > build.log
}
seed() { rm -f site.db*; cp "$HERE/keystone/seed.cjs" .; node seed.cjs; }
once install
once build "$HERE/keystone/keystone.js"
once seed "$HERE"/keystone/*

cp "$APP/site.db" .
cd "$APP"
DATABASE="$DATA/site.db" NODE_ENV=production exec node_modules/.bin/keystone start
