#!/usr/bin/env bash
# Kinto with its admin: a single-page app (React, REST) whose forms come from JSON schemas, for a choir.
# Start at /v1/admin/. Login there, with "Kinto Account Auth", as swarm / swarm-pass-1 or other / swarm-pass-2.
# The bucket "choir" is shared, and each account has one of its own. It is all in memory: GET /__dump answers its data.
# Usage: kinto.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 23.0.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
# The wheel of 26.5.0 lacks the built admin.
prepare kinto 23.0.1 "${1:-}"
export PYTHONWARNINGS=ignore

install() {
  from_pypi "kinto==$VERSION" pyramid==2.0.2 pyramid-multiauth==1.0.2 pyramid-tm==2.6 bcrypt==4.3.0 \
    jsonschema==4.26.0 waitress==3.0.2 setuptools==65.5.0
}
once install

exec "$BIN/python" "$HERE/kinto/choir.py" "$PORT"
