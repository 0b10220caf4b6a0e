#!/usr/bin/env bash
# Ghost: a magazine's posts, tags and members, a single-page app (Ember, REST) on SQLite. Start at /ghost/.
# Login at /ghost/#/signin as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# The server opens no connection, so it sends no mail, pings or telemetry.
# Usage: ghost.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.130.6).
# Installs and compiles on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare ghost 5.130.6 "${1:-}"
use_node22
export NODE_ENV=production NODE_PATH="$APP/node_modules" NODE_OPTIONS="--no-deprecation"

install() {
  # The package holds some of its dependencies as files, so it is unpacked as the project.
  tar xzf "$(npm pack --silent "ghost@$VERSION")" --strip-components=1
  npm pkg delete devDependencies
  from_npm --omit=dev
  node -e 'require("sqlite3")' 2>/dev/null || JOBS=2 CFLAGS=-O0 CXXFLAGS=-O0 npm rebuild sqlite3 --build-from-source
}
# The pages would fetch fonts, pictures and news from other hosts.
keep_local() {
  local policy="default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob: http://127.0.0.1:*"
  grep -rl fonts.bunny.net core/built/admin | xargs -r sed -i -E 's|@import"https://fonts\.bunny\.net[^"]*";||g'
  sed -i "s|<head>\$|<head><meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">|" core/built/admin/index.html
}
seed() {
  rm -rf seeded; mkdir seeded; cp -a content seeded
  (cd seeded; node "$HERE/ghost/seed.cjs" "$APP" 0)
}
once install
once keep_local "$APP/.install"
once seed "$HERE"/ghost/*

cp -a "$APP/seeded/." .
exec node "$HERE/ghost/serve.cjs" "$APP" "$PORT"
