#!/usr/bin/env bash
# buku's web server: bookmarks with tags, a small server-rendered app in Flask. Start at /. No login.
# It opens no connection, so it fetches no page's title.
# Usage: buku.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare buku 5.1 "${1:-}"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore BUKUSERVER_AUTOFETCH=false BUKUSERVER_DISABLE_FAVICON=true

install() {
  from_pypi "buku[server]==$VERSION" -r "$HERE/buku/requirements.txt"
  # The wheel lacks the description of the API, without which the server does not start.
  sed -i "/^    Swagger(app/d" env/lib/*/site-packages/bukuserver/server.py
}
once install "$HERE/buku/requirements.txt"

export HOME="$DATA" XDG_DATA_HOME="$DATA" BUKUSERVER_DB_FILE="$DATA/bookmarks.db"
exec "$BIN/python" "$HERE/buku/serve.py" "$PORT"
