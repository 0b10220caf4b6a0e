#!/usr/bin/env bash
# PostfixAdmin: PHP, with one list page and one edit page that pick their table by the query string. Start at /.
# It manages rows only: no mail server stands behind it. Needs Debian 12's packages, which are unpacked and not installed.
# Login at /login.php as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2.
# Usage: postfixadmin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 3.3.13-1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare postfixadmin 3.3.13-1 "${1:-}"
SITE="$APP/root/usr/share/postfixadmin"
export LD_LIBRARY_PATH="$APP/root/usr/lib/$(uname -m)-linux-gnu"
php=("$APP/root/usr/bin/php8.2" -n -d "extension_dir=$APP/root/usr/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d "session.save_path=$DATA")
for extension in ctype iconv mbstring pdo pdo_sqlite sqlite3 tokenizer; do php+=(-d "extension=$extension"); done

install() {
  rm -rf root ./*.deb
  apt-get -qq download "postfixadmin=$VERSION" php8.2-{cli,common,mbstring,sqlite3} libargon2-1 libonig5 libsodium23
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # These three are links into /etc and /var.
  rm "$SITE"/{config.inc.php,config.local.php,templates_c}
  mkdir "$SITE/templates_c"
  cp root/etc/postfixadmin/config.inc.php "$SITE"
  echo '<?php $dbtype = $dbuser = $dbpass = $dbname = "";' > "$SITE/dbconfig.inc.php"
}
seed() {
  rm -f site.db; touch site.db
  cp "$HERE/postfixadmin/config.local.php" "$SITE"
  DATABASE="$APP/site.db" "${php[@]}" "$HERE/postfixadmin/seed.php" "$SITE" >/dev/null
}
once install
once seed "$HERE"/postfixadmin/*.php

cp "$APP/site.db" .
export DATABASE="$DATA/site.db" PHP_CLI_SERVER_WORKERS=4
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE/public"
