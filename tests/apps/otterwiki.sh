#!/usr/bin/env bash
# An Otter Wiki: a small server-rendered wiki in Flask that keeps its pages in git. Start at /.
# Login at /-/login as swarm@example.com / swarm-pass-1 (an administrator) or other@example.com / swarm-pass-2.
# It opens no connection, sends no mail, and git reaches no remote. GET /__dump answers its data as JSON.
# Usage: otterwiki.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.26.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare otterwiki 2.26.1 "${1:-}"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore LOG_LEVEL=ERROR SECRET_KEY=for-tests-only-and-no-secret
export SITE_NAME="Allotment handbook" READ_ACCESS=REGISTERED WRITE_ACCESS=REGISTERED ATTACHMENT_ACCESS=REGISTERED
export SIDEBAR_SHORTCUTS="home pageindex changelog createpage" GIT_ALLOW_PROTOCOL=none GIT_CONFIG_GLOBAL=/dev/null

keep_in() { export REPOSITORY="$1/pages" SQLALCHEMY_DATABASE_URI="sqlite:///$1/site.db"; }
install() { from_pypi "otterwiki==$VERSION" -r "$HERE/otterwiki/requirements.txt"; }
seed() {
  rm -rf pages site.db; git init -q -b main pages
  keep_in "$APP"
  "$BIN/python" "$HERE/otterwiki/seed.py"
}
once install "$HERE/otterwiki/requirements.txt"
once seed "$HERE/otterwiki/seed.py"

cp -a "$APP"/{pages,site.db} .
keep_in "$DATA"
HOME="$DATA" exec "$BIN/python" "$HERE/otterwiki/serve.py" "$PORT"
