#!/usr/bin/env bash
# ZenML: a single-page app (React, REST) over a team's stacks, components, secrets and service accounts. Start at /stacks.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Both are administrators.
# It manages rows only: no pipeline runs. Telemetry is off, it sends no mail and it opens no connection.
# Usage: zenml.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.98.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare zenml 0.98.0 "${1:-}"
export PYTHONWARNINGS=ignore PYTHONDONTWRITEBYTECODE=1 ZENML_ANALYTICS_OPT_IN=false ZENML_LOGGING_VERBOSITY=ERROR
export ZENML_DEFAULT_USER_NAME=swarm ZENML_SERVER_AUTH_SCHEME=OAUTH2_PASSWORD_BEARER

install() {
  from_pypi "zenml[server]==$VERSION"
  cd env/lib/python3.*/site-packages/zenml
  # The pages would fetch logos, avatars and news from other hosts.
  grep -rlE 'public-flavor-logos|avatar\.vercel|zenml-changelog' --include='*.js' --include='*.py' . |
    xargs sed -i -E -e 's@https://(public-flavor-logos[^/]*|avatar\.vercel\.sh)/@/favicon.svg#@g' \
      -e 's@https://[^`]*/changelog\.json@data:application/json,[]@'
  # The browser is to refuse any other host. The setting for this policy loses its quotes, so the default is replaced.
  echo "DEFAULT_ZENML_SERVER_SECURE_HEADERS_CSP = \"default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:\"" \
    >> constants.py
  # Without a graphics card, the moving picture behind the login form freezes the page.
  sed -i -E 's/\(0,\w+\.jsx\)\(\w+,\{palette:[^{}]*\}\)/null/g' zen_server/dashboard/assets/index-*.js
}
seed() {
  rm -rf site
  ZENML_CONFIG_PATH="$APP/site" "$BIN/python" "$HERE/zenml/seed.py"
}
once install
once seed "$HERE/zenml/seed.py"

cp "$APP/site/local_stores/default_zen_store/zenml.db" site.db
export ZENML_CONFIG_PATH="$DATA/config" ZENML_STORE_URL="sqlite:///$DATA/site.db" DISABLE_DATABASE_MIGRATION=true
ZENML_SERVER=true exec "$BIN/python" "$HERE/zenml/serve.py" "$PORT"
