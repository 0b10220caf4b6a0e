#!/usr/bin/env bash
# Piccolo Admin: a single-page app (Vue, hash routes, REST), over the tables of a plant nursery. Start at /.
# Login at /#/login as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: piccolo-admin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.14.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare piccolo-admin 1.14.0 "${1:-}"

install() {
  from_pypi "piccolo-admin==$VERSION" "piccolo[sqlite]==1.40.0" piccolo-api==1.11.0 fastapi==0.169.1 uvicorn==0.58.0
}
seed() { rm -f site.db; "$BIN/python" "$HERE/piccolo-admin/nursery.py" seed; }
once install
once seed "$HERE/piccolo-admin/nursery.py"

cp "$APP/site.db" .
exec "$BIN/python" "$HERE/piccolo-admin/nursery.py" "$PORT"
