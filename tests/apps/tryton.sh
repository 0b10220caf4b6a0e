#!/usr/bin/env bash
# Tryton with its web client sao: a single-page app (jQuery, JSON-RPC) over an ERP's parties and products. Start at /.
# Tabs and records are named in the URL's fragment. A list has 25 rows to a page. It sends no mail.
# Login at / as swarm / swarm-pass-1 or other / swarm-pass-2. Neither may administer the server.
# Usage: tryton.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 8.0.12).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare tryton 8.0.12 "${1:-}"
export PYTHONWARNINGS=ignore TRYTOND_DATABASE__PATH="$APP" TRYTOND_WEB__ROOT="$APP/www" TRYTOND_EMAIL__FROM=erp@example.com

install() {
  from_pypi "trytond==$VERSION" -r "$HERE/tryton/requirements.txt"
  from_npm tryton-sao@8.0.11
  rm -rf www; cp -r node_modules/tryton-sao www
  rm -rf www/node_modules; ln -s ../node_modules www/node_modules
  echo 'Sao.config.limit = 25;' > www/custom.js
  touch www/custom.css
}
seed() {
  rm -f erp.sqlite*; touch erp.sqlite
  echo "$RANDOM-unused-$RANDOM" > password
  TRYTONPASSFILE=password "$BIN/trytond-admin" -d erp --email admin@example.com -u party product --activate-dependencies
  rm password
  "$BIN/python" "$HERE/tryton/seed.py"
}
once install "$HERE/tryton/requirements.txt"
once seed "$HERE/tryton/seed.py"

cp "$APP"/erp.sqlite* .
TRYTOND_DATABASE__PATH="$DATA" TRYTOND_DATABASE_NAMES=erp exec "$BIN/python" "$HERE/tryton/serve.py" "$PORT"
