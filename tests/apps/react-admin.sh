#!/usr/bin/env bash
# react-admin: a single-page app (Material UI, hash routes) on the small REST backend in react-admin/. Start at /.
# Login at /#/login as swarm / swarm-pass-1 or other / swarm-pass-2. Notes are private.
# As react-admin does by default, it sends an edit or a delete only once the offer to undo it has gone.
# Usage: react-admin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.15.7).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare react-admin 5.15.7 "${1:-}"
use_node22

install() {
  from_npm "react-admin@$VERSION" ra-data-simple-rest@5 react@19 react-dom@19 react-is@19 react-router@7 \
    react-router-dom@7 @mui/material@7 @mui/icons-material@7 esbuild
}
build() {
  cp "$HERE/react-admin/app.jsx" .
  node_modules/.bin/esbuild app.jsx --bundle --minify --jsx=automatic --log-level=error --outfile=app.js
}
once install
once build "$HERE/react-admin/app.jsx"

exec node "$HERE/react-admin/server.mjs" "$PORT" "$APP/app.js"
