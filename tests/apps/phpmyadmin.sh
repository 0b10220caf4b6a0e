#!/usr/bin/env bash
# phpMyAdmin: a database manager in PHP, over the MariaDB database of a plant nursery.
# Start at /index.php?route=/database/structure&db=nursery. Login at /index.php as swarm / swarm-pass-1 or
# other / swarm-pass-2. Both have rights on that database alone. GET /__dump answers its data as JSON.
# Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# Usage: phpmyadmin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.2.1+dfsg-1+deb12u1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare phpmyadmin 5.2.1+dfsg-1+deb12u1 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/phpmyadmin"
php+=(-d date.timezone=UTC -d "include_path=.:$USR/share/php" -d "open_basedir=$APP:$HERE/phpmyadmin")
php+=(-d disable_functions=fsockopen,stream_socket_client,exec,system,proc_open)
with_extensions ctype dom iconv mbstring mysqlnd mysqli pdo pdo_mysql simplexml tokenizer xml xmlreader xmlwriter

install() {
  from_debian "phpmyadmin=4:$VERSION" libjs-{codemirror,jquery,jquery-{metadata,mousewheel,tablesorter,timepicker,ui}} \
    php-{composer-ca-bundle,fig-http-message-util,getallheaders,google-recaptcha,mariadb-mysql-kbs,nikic-fast-route} \
    php-phpmyadmin-{motranslator,shapefile,sql-parser} php-psr-{cache,container,http-factory,http-message,log} \
    php-symfony-{cache,{cache,deprecation,service}-contracts,config,dependency-injection,expression-language} \
    php-symfony-{filesystem,polyfill-php80,var-exporter} php-{slim-psr7,twig,twig-i18n-extension,webmozart-assert}
  # Debian's paths begin at /.
  sed -i -E "s#'/(etc|var/lib)/phpmyadmin/#getenv('STATE') . '/#" "$SITE/libraries/vendor_config.php"
  sed -i "s#'/usr/share/#'$USR/share/#" "$USR/share/php/Williamdes/MariaDBMySQLKBS/Search.php"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{db/mysql,tmp}
  { echo 'USE mysql;'; cat "$USR/share/mysql/mysql_system_tables.sql"; } |
    "$USR/sbin/mariadbd" --no-defaults --bootstrap --user="$(id -un)" --datadir="$STATE/db" --log-warnings=0 \
      --lc-messages-dir="$USR/share/mysql" --innodb-log-file-size=8M --innodb-use-native-aio=0
  start_database
  "${php[@]}" "$HERE/phpmyadmin/seed.php"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install
once seed "$HERE/phpmyadmin/seed.php"

cp -a "$APP/seeded/." "$HERE/phpmyadmin/config.inc.php" .
export STATE="$DATA"
# Its users type SQL, so the database checks their rights, and gives them no files.
start_database --skip-grant-tables=0 --local-infile=0 --secure-file-priv="$DATA/tmp" --tmpdir="$DATA/tmp" \
  --character-set-server=utf8mb4
for setting in session.save_path sys_temp_dir upload_tmp_dir; do php+=(-d "$setting=$DATA/tmp"); done
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/phpmyadmin/router.php"
