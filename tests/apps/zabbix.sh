#!/usr/bin/env bash
# Zabbix in French: the frontend of a monitor in PHP on MariaDB, with hosts, groups, items and maintenance periods.
# Start at /zabbix.php?action=host.list. Needs Debian 12's packages, which are unpacked and not installed.
# No Zabbix server runs, so it polls nothing. MariaDB listens on a socket file only. GET /__dump answers its data as JSON.
# Login at /index.php as swarm / swarm-pass-1 or other / swarm-pass-2. Neither may change settings or accounts.
# Usage: zabbix.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.0.14+dfsg-1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare zabbix 6.0.14+dfsg-1 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/zabbix"
php+=(-d date.timezone=UTC -d post_max_size=16M -d max_execution_time=300 -d max_input_time=300)
# config.php puts a function that does nothing in its place.
php+=(-d disable_functions=fsockopen)
with_extensions bcmath ctype dom gd gettext iconv mbstring mysqlnd mysqli pdo pdo_mysql xml xmlreader xmlwriter

install() {
  from_debian "zabbix-frontend-php=1:$VERSION" zabbix-server-mysql php8.2-bcmath locales fonts-dejavu-core
  sed -i "s|'/etc/zabbix/zabbix.conf.php'|'$SITE/conf/zabbix.conf.php'|" "$SITE/include/classes/core/CConfigFile.php"
  cp "$HERE/zabbix/config.php" "$SITE/conf/zabbix.conf.php"
  # The setup wizard can connect to another host's database.
  rm "$SITE/setup.php"
  mkdir -p locales
  for name in fr_FR en_US; do I18NPATH="$USR/share/i18n" localedef -i $name -f UTF-8 "./locales/$name.UTF-8"; done
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE/db/zabbix"
  start_database --character-set-server=utf8mb4 --collation-server=utf8mb4_bin
  "${php[@]}" "$HERE/zabbix/seed.php" "$USR/share/zabbix-server-mysql"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install "$HERE/zabbix/config.php"
once seed "$HERE/zabbix/seed.php"

cp -a "$APP/seeded/." .
export STATE="$DATA"
start_database --character-set-server=utf8mb4 --collation-server=utf8mb4_bin
php+=(-d "mysqli.default_socket=$DATA/db/socket" -d "error_log=$DATA/php.log")
LOCPATH="$APP/locales" exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/zabbix/router.php"
