#!/usr/bin/env bash
# Zoph: a photo catalogue in PHP on MariaDB, with albums, categories, people and places. Start at /zoph.php.
# Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# It opens no connection, sends no mail, runs no program and shows no map. GET /__dump answers its data as JSON.
# Login at /logon.php as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2 (sees the shared albums).
# Usage: zoph.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.0.1-3).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare zoph 1.0.1-3 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/zoph/www/php"
php+=(-d date.timezone=UTC -d output_buffering=4096 -d upload_max_filesize=16M -d post_max_size=16M)
php+=(-d "open_basedir=$APP:$HERE/zoph" -d disable_functions=fsockopen,stream_socket_client,exec,system,proc_open)
with_extensions calendar ctype dom exif fileinfo gd iconv mbstring mysqlnd pdo pdo_mysql simplexml xml xmlreader

install() {
  from_debian "zoph=$VERSION"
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
  start_database --character-set-server=utf8mb3
  "${php[@]}" "$HERE/zoph/seed.php" "$USR/share/dbconfig-common/data/zoph/install/mysql" "$SITE"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install
once seed "$HERE/zoph/seed.php"

cp -a "$APP/seeded/." .
printf '%s\n' '[zoph]' db_{host=localhost,name=zoph,user=zoph,pass=,prefix=zoph_} "php_location=\"$SITE\"" > zoph.ini
export STATE="$DATA"
start_database --character-set-server=utf8mb3
exec "${php[@]}" -d "session.save_path=$DATA/sessions" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/zoph/router.php"
