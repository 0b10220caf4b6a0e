#!/usr/bin/env bash
# biweeklybudget: a household's transactions, budgets, fuel log and projects, in Flask, with forms in dialogs.
# Start at /. It has no login. It keeps its rows in SQLite, asks no bank and opens no connection.
# Usage: biweeklybudget.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.0.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare biweeklybudget 2.0.0 "${1:-}"
export PYTHONPATH="$HERE/biweeklybudget" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore SETTINGS_MODULE=household
unset DB_CONNSTRING NEW_RELIC_LICENSE_KEY PLAID_CLIENT_ID PLAID_SECRET PLAID_ENV

install() {
  from_pypi "biweeklybudget==$VERSION" waitress==3.0.2
  cd env/lib/python3.*/site-packages/biweeklybudget/flaskapp/templates
  # The pages would fetch scripts from other hosts, and the menu would offer to link a bank.
  sed -i '/<script src="https:/d' ./*.html
  sed -i '/href="\/plaid-update"/d' nav.html
  # The help page would ask pip for the version, and fail.
  sed -i "s/if 'git' in VERSION:/if VERSION:/" ../views/help.py
}
once install

# The rows are made at each start, since the pay periods on show are those around today.
"$BIN/python" "$HERE/biweeklybudget/seed.py"
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" serve:app
