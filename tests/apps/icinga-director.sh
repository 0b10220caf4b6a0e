#!/usr/bin/env bash
# Icinga Director in Icinga Web: hosts, users, groups and commands of a monitor, in PHP on MariaDB.
# The server renders the pages, and a script puts them in two columns. Start at /director/hosts.
# Needs Debian 12's packages, which are unpacked and not installed. No Icinga runs, and it opens no connection.
# MariaDB listens on a socket file only. GET /__dump answers its data as JSON.
# Login at /authentication/login as swarm / swarm-pass-1 or other / swarm-pass-2. Both have every right in Director.
# Usage: icinga-director.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.10.2-1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare icinga-director 1.10.2-1 "${1:-}"
. "$HERE/php.sh"
export SITE="$USR/share/icingaweb2" ICINGAWEB_LIBDIR="$USR/share/icinga-php"
# Without the extension for curl and these functions, it cannot reach an endpoint that a form names.
php+=(-d date.timezone=UTC -d disable_functions=fsockopen,stream_socket_client)
with_extensions ctype dom fileinfo gettext iconv intl mbstring mysqlnd pdo pdo_mysql posix xml

install() {
  from_debian "icingaweb2-module-director=$VERSION" icingaweb2{,-common,-module-incubator} php-icinga \
    icinga-php-{library,thirdparty} php8.2-intl libicu72
  # It looks for its pages beside its classes.
  cp -a "$USR/share/php/Icinga" "$SITE/library"
}
seed() {
  export STATE="$APP/seeded" ICINGAWEB_CONFIGDIR="$APP/seeded/config"
  rm -rf "$STATE"; mkdir -p "$STATE"/{db/director,config/enabledModules,config/modules/director}
  ln -s "$SITE"/modules/{director,incubator} "$STATE/config/enabledModules"
  start_database --character-set-server=utf8
  "${php[@]}" "$HERE/icinga-director/seed.php"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install
once seed "$HERE/icinga-director/seed.php"

cp -a "$APP/seeded/." .
export STATE="$DATA" ICINGAWEB_CONFIGDIR="$DATA/config" ICINGAWEB_STORAGEDIR="$DATA" TMPDIR="$DATA"
start_database --character-set-server=utf8
php+=(-d "session.save_path=$DATA" -d "error_log=$DATA/php.log")
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE/public" "$HERE/icinga-director/router.php"
