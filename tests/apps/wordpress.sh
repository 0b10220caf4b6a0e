#!/usr/bin/env bash
# WordPress: PHP on MariaDB, with lists that are edited in place and a block editor in React. Start at /wp-admin/.
# Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# It opens no connection, sends no mail, runs no cron and installs no plugin or theme.
# Login at /wp-login.php as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2 (an editor).
# Usage: wordpress.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.1.17+dfsg1-0+deb12u1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare wordpress 6.1.17+dfsg1-0+deb12u1 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/wordpress"
export SCRIPTS="$HERE/wordpress"
php+=(-d disable_functions=fsockopen,stream_socket_client,dns_get_record,gethostbyname)
with_extensions ctype dom exif fileinfo gd iconv mbstring mysqlnd mysqli simplexml tokenizer xml

install() {
  from_debian wordpress{,-theme-twentytwentyone}"=$VERSION" libjs-{cropper,underscore} php-getid3
  # Debian's own configuration is in /etc.
  rm "$SITE/.htaccess"
  echo '<?php require getenv("SCRIPTS") . "/config.php"; require_once ABSPATH . "wp-settings.php";' > "$SITE/wp-config.php"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{db/wordpress,www/wp-content/{plugins,uploads}}
  ln -s "$SITE"/{*.php,wp-admin,wp-includes} "$STATE/www"
  ln -s "$SITE/wp-content/themes" "$STATE/www/wp-content"
  start_database
  "${php[@]}" "$SCRIPTS/seed.php" "$SITE"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install
once seed "$SCRIPTS"/{config,seed}.php

cp -a "$APP/seeded/." .
export STATE="$DATA"
start_database
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$DATA/www" "$SCRIPTS/router.php"
