#!/usr/bin/env bash
# Roundup: a server-rendered issue tracker, in French, that picks its page by the query string. Start at /tracker/.
# Login at /tracker/ as swarm / swarm-pass-1 or other / swarm-pass-2.
# Usage: roundup.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.5.0).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare roundup 2.5.0 "${1:-}"

install() { from_pypi "roundup==$VERSION" waitress==3.0.2; }
seed() {
  rm -rf tracker
  "$BIN/roundup-admin" -i tracker install classic sqlite \
    "tracker_web=http://127.0.0.1/tracker/,mail_domain=example.com,mail_host=127.0.0.1,mail_debug=mail.log,tracker_language=fr,web_use_browser_language=no,web_login_attempts_min=0,password_pbkdf2_default_rounds=1000" >/dev/null
  "$BIN/roundup-admin" -i tracker initialise not-for-the-audit
  "$BIN/python" "$HERE/roundup/seed.py"
}
once install
once seed "$HERE/roundup/seed.py"

cp -r "$APP/tracker" .
exec "$BIN/python" "$HERE/roundup/server.py" "$PORT"
