#!/usr/bin/env bash
# iommi's admin: a museum's exhibits, lenders and loans, in Django, with lists that reload in place. Start at /admin/.
# Login at /admin/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Both may change every record.
# It sends no mail and opens no connection. The scripts and styles of its pages come from npm.
# Usage: iommi.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 7.31.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare iommi 7.31.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=museum.settings PYTHONPATH="$HERE/iommi" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export NODE_MODULES="$APP/node_modules"

install() {
  from_pypi "iommi==$VERSION" django==5.2.20 waitress==3.0.2 whitenoise==6.12.0
  from_npm jquery@3.4.1 select2@4.0.12 bootstrap@5.3.3 @popperjs/core@2.10.2 bootstrap-icons@1.7.1 font-awesome@4.7.0
  # The pages would fetch these from other hosts.
  sed -i -E -e 's|https://[^/]+/npm/([^0-9]+[0-9]?)@[0-9.]+/|/static/\1/|' -e '/integrity=/d' \
    -e 's|https://[^/]+/jquery-[0-9.]+js|/static/jquery/dist/jquery.js|' \
    -e 's|https://[^/]+/font-awesome/[0-9.]+/|/static/font-awesome/|' env/lib/*/site-packages/iommi/style_*.py
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate --run-syncdb -v 0
  "$BIN/python" -c 'import django; django.setup(); import museum.seed'
}
once install
once seed "$HERE"/iommi/museum/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
