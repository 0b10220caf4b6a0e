#!/usr/bin/env bash
# Zoph: a photo catalogue in PHP on MariaDB, with albums, categories, people and places. Start at /zoph.php.
# Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# It opens no connection, sends no mail, runs no program and shows no map. GET /__dump answers its data as JSON.
# Login at /logon.php as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2 (sees the shared albums).
# Usage: zoph.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.0.1-3).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare zoph 1.0.1-3 "${1:-}"
USR="$APP/root/usr"
SITE="$USR/share/zoph/www/php"
export LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu"
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d sendmail_path=/bin/true -d zend_extension=opcache -d memory_limit=256M -d date.timezone=UTC)
php+=(-d output_buffering=4096 -d upload_max_filesize=16M -d post_max_size=16M -d "open_basedir=$APP:$HERE/zoph")
php+=(-d allow_url_fopen=0 -d disable_functions=fsockopen,stream_socket_client,exec,system,proc_open)
for extension in calendar ctype dom exif fileinfo gd iconv mbstring mysqlnd pdo pdo_mysql simplexml xml xmlreader; do
  php+=(-d "extension=$extension")
done

# Serves the database in STATE/db until this shell, or the program that replaces it, ends.
start_database() {
  # There are no database accounts: the folder's mode guards the socket.
  chmod 700 "$STATE/db"
  setpriv --pdeathsig KILL "$USR/sbin/mariadbd" --no-defaults --user="$(id -un)" --datadir="$STATE/db" \
    --lc-messages-dir="$USR/share/mysql" --socket="$STATE/db/socket" --skip-networking --skip-grant-tables \
    --character-set-server=utf8mb3 --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 \
    --innodb-use-native-aio=0 2> "$STATE/db.log" &
  until grep -qs 'ready for connections' "$STATE/db.log"; do
    kill -0 $! 2>/dev/null || { cat "$STATE/db.log" >&2; exit 1; }
    sleep 0.1
  done
  php+=(-d "pdo_mysql.default_socket=$STATE/db/socket")
}
install() {
  rm -rf root ./*.deb
  apt-get -qq download "zoph=$VERSION" php8.2-{cli,common,gd,mbstring,mysql,opcache,xml} \
    libargon2-1 libonig5 libsodium23 libxslt1.1 mariadb-server-core libaio1 libnuma1 liburing2 \
    $(apt-get --simulate --no-install-recommends install libgd3 | awk '/^Inst/ {print $2}')
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's paths begin at /.
  sed -i 's|"/etc/zoph.ini"|getenv("STATE") . "/zoph.ini"|' "$SITE/config.inc.php"
  sed -i 's|setDefault("/var/lib/zoph")|setDefault(getenv("STATE") . "/images")|' "$SITE/classes/conf/confDefault.inc.php"
  # These name folders, programs and map servers, or run mysqldump.
  rm "$SITE"/{backup,config,install}.php
  sed -i -E '/"(backup|config)\.php/d' "$SITE/classes/admin.inc.php"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{db/zoph,images/club,sessions}
  start_database
  "${php[@]}" "$HERE/zoph/seed.php" "$USR/share/dbconfig-common/data/zoph/install/mysql" "$SITE"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install
once seed "$HERE/zoph/seed.php"

cp -a "$APP/seeded/." .
printf '%s\n' '[zoph]' db_{host=localhost,name=zoph,user=zoph,pass=,prefix=zoph_} "php_location=\"$SITE\"" > zoph.ini
export STATE="$DATA" PHP_CLI_SERVER_WORKERS=4
start_database
exec "${php[@]}" -d "session.save_path=$DATA/sessions" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/zoph/router.php"
