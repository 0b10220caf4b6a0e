#!/usr/bin/env bash
# Django Ledger: double-entry books with customers, vendors, stock, bills and invoices. Start at /home/my-dashboard/.
# Login at /auth/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Each has a firm that is closed to the other.
# Usage: django-ledger.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.8.5).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-ledger 0.8.5 "${1:-}"
export DJANGO_SETTINGS_MODULE=joinery.settings PYTHONPATH="$HERE/django-ledger" PYTHONDONTWRITEBYTECODE=1
export PYTHONWARNINGS=ignore NODE_MODULES="$APP/node_modules"

install() {
  from_pypi "django-ledger==$VERSION" django==5.2.20 django-treebeard==7.0.3 waitress==3.0.2 whitenoise==6.12.0
  # Its templates load these from CDNs.
  from_npm bulma@1.0.4 bulmaswatch@0.8.1 iconify-icon@2.3.0 htmx.org@2.0.8 \
    @iconify-json/{ant-design,bi,carbon,ic,mdi,uil,zmdi}@1
  # The theme would fetch a web font.
  sed -i 's/@import url([^)]*);//g' node_modules/bulmaswatch/litera/bulmaswatch.min.css
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django shell -v 0 -c 'import joinery.seed'
}
once install
once seed "$HERE"/django-ledger/joinery/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
