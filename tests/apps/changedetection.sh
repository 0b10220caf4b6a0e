#!/usr/bin/env bash
# changedetection.io: a list of watched web pages with tags, a small server-rendered app in Flask. Start at /. No login.
# It opens no connection: every page that it checks gets a made-up text. GET /__dump answers its data as JSON.
# Usage: changedetection.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.50.43).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare changedetection 0.50.43 "${1:-}"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore DISABLE_VERSION_CHECK=true FETCH_WORKERS=1 LOGGER_LEVEL=ERROR

install() { from_pypi "changedetection.io==$VERSION" -r "$HERE/changedetection/requirements.txt"; }
once install "$HERE/changedetection/requirements.txt"

export HOME="$DATA" TMPDIR="$DATA"
"$BIN/python" "$HERE/changedetection/seed.py"
exec "$BIN/python" "$HERE/changedetection/serve.py" -h 127.0.0.1 -p "$PORT" -d "$DATA"
