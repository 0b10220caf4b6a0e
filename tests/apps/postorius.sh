#!/usr/bin/env bash
# Postorius: Mailman 3's pages for mailing lists, their members, bans and settings. Start at /postorius/lists/.
# Mailman's REST API runs in the same process, on a free port of 127.0.0.1. No queue runner does, so no mail is sent.
# Login at /accounts/login/ as swarm / swarm-pass-1 (the superuser) or other / swarm-pass-2 (who owns three lists).
# Usage: postorius.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.3.13).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare postorius 1.3.13 "${1:-}"
export DJANGO_SETTINGS_MODULE=valley.settings PYTHONPATH="$HERE/postorius" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export no_proxy=127.0.0.1

install() {
  from_pypi "postorius==$VERSION" mailman==3.3.10 mailmanclient==3.3.5 django-mailman3==1.3.15 django==5.0.14 \
    django-allauth==65.23.4 sqlalchemy==2.0.36 falcon==4.4.0 waitress==3.0.2 whitenoise==6.12.0
}
seed() {
  rm -rf site.db var
  "$BIN/python" -m valley.seed
}
once install
once seed "$HERE"/postorius/valley/*.py

cp "$APP/site.db" .
exec "$BIN/python" -m valley.serve "$PORT"
