#!/usr/bin/env bash
# Cacti in Spanish: the console of a network monitor in PHP on MariaDB, with sites, devices and presets. Start at /index.php.
# Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# It polls nothing, opens no connection and runs no program. GET /__dump answers its data as JSON.
# Login at /index.php as swarm / swarm-pass-1 or other / swarm-pass-2. Neither may change settings or accounts.
# Usage: cacti.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.2.24+ds1-1+deb12u5).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare cacti 1.2.24+ds1-1+deb12u5 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/cacti/site"
# config.php puts functions that do nothing in the place of these.
export STUBS=exec,shell_exec,system,passthru,popen,proc_open,fsockopen,pfsockopen,stream_socket_client,mail
STUBS+=,gethostbyname,gethostbynamel,gethostbyaddr,dns_get_record
php+=(-d date.timezone=UTC -d output_buffering=4096 -d "disable_functions=$STUBS" -d "include_path=.:$USR/share/php")
with_extensions ctype dom gd gettext iconv mbstring mysqlnd pdo pdo_mysql posix simplexml xml

install() {
  from_debian "cacti=$VERSION" fonts-fork-awesome libphp-phpmailer node-{d3,dompurify,ua-parser-js} \
    php-{phpmyadmin-motranslator,phpseclib,twig} php-psr-{cache,container,log} \
    php-symfony-{cache,cache-contracts,deprecation-contracts,expression-language,service-contracts,var-exporter} \
    libjs-chart.js libjs-jquery{,-colorpicker,-cookie,-hotkeys,-jstree} \
    libjs-jquery-{metadata,tablesorter,timepicker,ui,ui-touch-punch,ui-theme-smoothness}
  # Debian's links begin at /.
  rm "$SITE"/{log,cache,rra,include/config.php}; mkdir "$SITE"/{log,cache,rra}
  cp "$HERE/cacti/config.php" "$SITE/include/"
  # This page can connect to another host's database.
  rm "$SITE/pollers.php"; sed -i "/^\s*'pollers\.php' *=> __(/d" "$SITE/include/global_arrays.php"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{db/cacti,sessions}
  start_database --character-set-server=utf8mb4 --sql-mode=
  "${php[@]}" "$HERE/cacti/seed.php" "$USR/share/cacti"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install "$HERE/cacti/config.php"
once seed "$HERE/cacti/seed.php"

cp -a "$APP/seeded/." .
export STATE="$DATA"
start_database --character-set-server=utf8mb4 --sql-mode=
exec "${php[@]}" -d "error_log=$DATA/php.log" -d "session.save_path=$DATA/sessions" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/cacti/router.php"
