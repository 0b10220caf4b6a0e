#!/usr/bin/env bash
# Mezzanine in Spanish: a CMS whose admin has a page tree, a rich-text editor and a settings page. Start at /admin/.
# Login at /admin/login/ as swarm / swarm-pass-1 or other / swarm-pass-2. Each sees only their own blog posts.
# Usage: mezzanine.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.1.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare mezzanine 6.1.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=revista.settings PYTHONPATH="$HERE/mezzanine" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

install() { from_pypi "mezzanine==$VERSION" django==4.2.30 bleach==6.4.0 pillow==13.0.0 setuptools==75.8.0; }
seed() {
  rm -f site.db
  "$BIN/python" -m django migrate -v 0
  "$BIN/python" -m django shell -c 'import revista.seed'
}
once install
once seed "$HERE"/mezzanine/revista/*.py

cp "$APP/site.db" .
mkdir -p media/uploads
exec "$BIN/python" -m django runserver --noreload --insecure --skip-checks "127.0.0.1:$PORT"
