#!/usr/bin/env bash
# Django-CRM in Italian: a sales team's companies, contacts, leads and tasks, rendered on the server. Start at /it/123/.
# Login at /it/123/789-login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Both are sales managers.
# It sends and fetches no mail, and the accounts may not set up a mailbox.
# Usage: django-crm.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.7.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare django-crm 1.7.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=sales.settings PYTHONPATH="$HERE/django-crm" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

# The list leaves out the MySQL driver, which would need a compiler.
install() { from_pypi --no-deps "django-crm-admin==$VERSION" -r "$HERE/django-crm/requirements.txt"; }
# The pages would fetch their icon font from another host.
add_icons() {
  local site
  site="$(echo env/lib/python*/site-packages)"
  tar xzf "$(npm pack --silent material-icons@1.13.14)" -C "$site/static" --strip-components=1 package/iconfont
  sed -i 's|https://fonts.googleapis.com/icon[^"]*|/static/iconfont/filled.css|' "$site/templates/admin/base.html"
}
seed() { rm -f site.db*; mkdir -p media/locks; "$BIN/python" -c 'import django; django.setup(); import sales.seed' >/dev/null; }
once install "$HERE/django-crm/requirements.txt"
once add_icons "$APP/.install"
once seed "$HERE"/django-crm/sales/*.py

cp "$APP/site.db" .; mkdir -p media/locks
# Its background threads keep their lock files there.
TMPDIR="$DATA" exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
