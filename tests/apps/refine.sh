#!/usr/bin/env bash
# Refine with its Ant Design package: a tool hire desk, as a single-page app on the REST backend in refine/.
# Start at /. Login at /login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# Each account has memos of its own; all else is shared.
# Usage: refine.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (of @refinedev/core, default 5.0.12).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare refine 5.0.12 "${1:-}"
use_node22

install() {
  from_npm "@refinedev/core@$VERSION" @refinedev/antd@6.0.3 @refinedev/react-router@2.0.4 \
    @refinedev/simple-rest@6.0.1 @tanstack/react-query@5.109.0 antd@5.27.4 dayjs@1.11.23 react@18.3.1 \
    react-dom@18.3.1 react-router@7.18.8 esbuild@0.28.2
}
build() {
  cp "$HERE/refine/app.jsx" .
  node_modules/.bin/esbuild app.jsx --bundle --minify --jsx=automatic --log-level=error --outfile=app.js
}
once install
once build "$HERE/refine/app.jsx"

exec node "$HERE/refine/server.mjs" "$PORT" "$APP"
