#!/usr/bin/env bash
# Kallithea, in German: repositories, their groups, users, user groups and gists, in plain forms. Start at /.
# Login at /_admin/login as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2.
# It keeps its rows in SQLite, has Mercurial repositories only, runs no program and opens no connection.
# Usage: kallithea.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.7.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare kallithea 0.7.0 "${1:-}"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore HGRCPATH='' HGENCODING=utf-8 LC_ALL=C.UTF-8
SITE="$APP/env/lib/python3.8/site-packages/kallithea"

install() {
  # It needs an earlier Python than swarm does, and a setuptools that still runs 2to3.
  rm -rf python env
  micromamba create -q -y -p "$APP/python" -c conda-forge python=3.8 >/dev/null
  "$APP/python/bin/python" -m venv env
  "$BIN/pip" install -q --disable-pip-version-check setuptools==57.5.0 wheel==0.45.1
  CFLAGS=-O0 "$BIN/pip" install -q --disable-pip-version-check "kallithea==$VERSION" webtest==2.0.35
}
build() {
  cd "$SITE/front-end"
  rm -f package-lock.json
  npm pkg delete devDependencies.eslint devDependencies.eslint-plugin-html
  npm install --loglevel error --no-audit --no-fund --no-update-notifier --ignore-scripts --legacy-peer-deps
  PATH="$BIN:$PATH" kallithea-cli front-end-build --no-install-deps
  # These pages name programs, folders and other servers. serve.py does not serve them.
  sed -i -E "/<li.*url\('(admin_settings|auth_home)'\)/d" "$SITE/templates/base/base.html"
}
seed() {
  rm -rf seeded; mkdir -p seeded/repos; cd seeded
  "$BIN/kallithea-cli" config-create site.ini host=127.0.0.1 \
    '[app:main]' i18n.enabled=false i18n.lang=de git_path= use_celery=false celery.broker_url=memory:// \
    'sqlalchemy.url=sqlite:///%(here)s/site.db?timeout=60' allow_repo_location_change=false \
    allow_custom_hooks_settings=false '[handler_console]' level=ERROR
  "$BIN/kallithea-cli" db-create -c site.ini --force-yes --no-public-access --repos "$PWD/repos" \
    --user swarm --password swarm-pass-1 --email swarm@example.com
  "$BIN/python" "$HERE/kallithea/seed.py"
}
once install
once build
once seed "$HERE/kallithea/seed.py"

cp -a "$APP/seeded/." .
exec "$BIN/python" "$HERE/kallithea/serve.py" "$PORT"
