#!/usr/bin/env bash
# Modoboa in French: a mail host's domains, accounts and aliases, a single-page app (Vue, REST, OpenID Connect).
# Start at /admin/domains. Login at /admin as swarm / swarm-pass-1 or other / swarm-pass-2. Both are administrators.
# There is no mail server behind it, and it opens no connection. Redis listens on a socket file only.
# Usage: modoboa.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.12.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare modoboa 2.12.0 "${1:-}"
export DJANGO_SETTINGS_MODULE=courrier.settings PYTHONPATH="$HERE/modoboa" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export APP DATA

install() {
  # The list leaves out the bindings of rrdtool, which need its headers and only read a mail server's log.
  from_pypi --no-deps "modoboa==$VERSION" -r "$HERE/modoboa/requirements.txt"
  [ -x redis/bin/redis-server ] || micromamba create -q -y -p "$APP/redis" -c conda-forge redis-server >/dev/null
  openssl genrsa -out oidc.pem 2048 2>/dev/null
  rm -rf frontend; cp -r env/lib/*/site-packages/modoboa/frontend_dist frontend
  sed -i '/https:\/\/fonts\./d' frontend/index.html
  sed -i 's|https://localhost:8000||; s|Test title|Modoboa|' frontend/config.json
}
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django load_initial_data --no-frontend --admin-username swarm
  "$BIN/python" -c 'import django; django.setup(); import courrier.seed'
}
once install "$HERE/modoboa/requirements.txt"
setpriv --pdeathsig KILL "$APP/redis/bin/redis-server" --port 0 --unixsocket "$DATA/redis" --save '' > redis.log &
until [ -S redis ]; do kill -0 $!; sleep 0.1; done
once seed "$HERE"/modoboa/courrier/*.py

cp "$APP/site.db" .
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" --call django.core.wsgi:get_wsgi_application
