#!/usr/bin/env bash
# Kotti: a CMS with a tree of documents and files, TinyMCE, tags, a workflow and user management. Start at /.
# Login at /@@login as swarm / swarm-pass-1 or other / swarm-pass-2. Both are administrators.
# Usage: kotti.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.0.9).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare kotti 2.0.9 "${1:-}"
export PYTHONWARNINGS=ignore

install() {
  # It predates SQLAlchemy 2, and needs pkg_resources.
  from_pypi "kotti==$VERSION" kotti-tinymce==0.7.1 sqlalchemy==1.4.54 sqlalchemy-utils==0.41.2 alembic==1.13.3 \
    zope.sqlalchemy==3.1 bcrypt==4.0.1 setuptools==75.8.0 waitress==3.0.2
}
seed() { rm -f site.db; "$BIN/python" "$HERE/kotti/museum.py" seed; }
once install
once seed "$HERE/kotti/museum.py"

cp "$APP/site.db" .
exec "$BIN/python" "$HERE/kotti/museum.py" "$PORT"
