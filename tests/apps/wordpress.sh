#!/usr/bin/env bash
# WordPress: PHP on MariaDB, with lists that are edited in place and a block editor in React. Start at /wp-admin/.
# Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# It opens no connection, sends no mail, runs no cron and installs no plugin or theme.
# Login at /wp-login.php as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2 (an editor).
# Usage: wordpress.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.1.17+dfsg1-0+deb12u1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare wordpress 6.1.17+dfsg1-0+deb12u1 "${1:-}"
USR="$APP/root/usr"
SITE="$USR/share/wordpress"
export LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu" SCRIPTS="$HERE/wordpress"
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d sendmail_path=/bin/true -d zend_extension=opcache -d memory_limit=256M)
php+=(-d allow_url_fopen=0 -d disable_functions=fsockopen,stream_socket_client,dns_get_record,gethostbyname)
for extension in ctype dom exif fileinfo gd iconv mbstring mysqlnd mysqli simplexml tokenizer xml; do
  php+=(-d "extension=$extension")
done

# Serves the database in STATE/db until this shell, or the program that replaces it, ends.
start_database() {
  # There are no database accounts: the folder's mode guards the socket.
  chmod 700 "$STATE/db"
  setpriv --pdeathsig KILL "$USR/sbin/mariadbd" --no-defaults --user="$(id -un)" --datadir="$STATE/db" \
    --lc-messages-dir="$USR/share/mysql" --socket="$STATE/db/socket" --skip-networking --skip-grant-tables \
    --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 --innodb-use-native-aio=0 2> "$STATE/db.log" &
  until grep -qs 'ready for connections' "$STATE/db.log"; do
    kill -0 $! 2>/dev/null || { cat "$STATE/db.log" >&2; exit 1; }
    sleep 0.1
  done
}
install() {
  rm -rf root ./*.deb
  apt-get -qq download wordpress{,-theme-twentytwentyone}"=$VERSION" libjs-{cropper,underscore} php-getid3 \
    php8.2-{cli,common,gd,mbstring,mysql,opcache,xml} libargon2-1 libonig5 libsodium23 libxslt1.1 \
    mariadb-server-core libaio1 libnuma1 liburing2 \
    $(apt-get --simulate --no-install-recommends install libgd3 | awk '/^Inst/ {print $2}')
  for package in ./*.deb; do dpkg --extract "$package" root; done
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
export STATE="$DATA" PHP_CLI_SERVER_WORKERS=4
start_database
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$DATA/www" "$SCRIPTS/router.php"
