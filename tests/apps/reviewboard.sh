#!/usr/bin/env bash
# Review Board: review requests, reviews, comments, groups and default reviewers, in Django. Start at /r/.
# It has no repository, so what is reviewed is text and attached files. It opens no connection. Needs `patch`.
# The pages for the server's own settings answer 403.
# Login at /account/login/ as swarm / swarm-pass-1 (staff, who manages groups) or other / swarm-pass-2.
# Usage: reviewboard.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 8.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare reviewboard 8.1 "${1:-}"
export DJANGO_SETTINGS_MODULE=reviewboard.settings PYTHONPATH="$HERE/reviewboard"
export PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore

# The list leaves out Power Pack, which needs a licence.
install() { from_pypi --no-deps "reviewboard==$VERSION" -r "$HERE/reviewboard/requirements.txt"; }
# In place of `rb-site install`, which registers the site with its makers.
lay_out() {
  mkdir -p data logs htdocs/{static/ext,media/ext,media/uploaded/{images,files}}
  ln -s "$APP"/env/lib/python3*/site-packages/{reviewboard/htdocs/static/{admin,lib,rb},djblets/htdocs/static/djblets} \
    htdocs/static
}
seed() {
  rm -rf seeded; mkdir seeded; cd seeded
  lay_out
  HOME="$PWD/data" "$BIN/python" "$HERE/reviewboard/seed.py" >/dev/null
}
once install "$HERE/reviewboard/requirements.txt"
once seed "$HERE/reviewboard/seed.py"

lay_out
cp "$APP/seeded/site.db" .
HOME="$DATA/data" exec "$BIN/python" "$HERE/reviewboard/serve.py" "$PORT"
