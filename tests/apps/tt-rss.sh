#!/usr/bin/env bash
# Tiny Tiny RSS in French: a feed reader, a single-page app (Dojo) in PHP on MariaDB. Start at /index.php.
# Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# It opens no connection: every address reads as an empty feed. GET /__dump answers its data as JSON.
# Login at /index.php as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2. Each has feeds of their own.
# Usage: tt-rss.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 21~git20210204.b4cbc79+dfsg-1.2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare tt-rss 21~git20210204.b4cbc79+dfsg-1.2 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/tt-rss/www"
# The app refuses to start without allow_url_fopen. Its config.php takes the wrappers away.
php+=(-d allow_url_fopen=1 -d "include_path=.:$USR/share/php" -d output_buffering=4096)
php+=(-d disable_functions=fsockopen,stream_socket_client,gethostbyname,get_headers,exec,system,passthru,proc_open)
with_extensions ctype dom fileinfo gd iconv intl mbstring mysqlnd mysqli pdo pdo_mysql simplexml xml

install() {
  from_debian "tt-rss=$VERSION" php8.2-intl libicu72 libjs-{dojo-core,dojo-dijit,prototype,scriptaculous} \
    php-php-gettext php-psr-log phpqrcode fonts-material-design-icons-iconfont
  # Debian's links begin at /.
  rm "$SITE"/{config.php,feed-icons}; mkdir "$SITE/feed-icons"
  cp "$HERE/tt-rss/config.php" "$SITE"
  sed -i -E 's|^(.*7: \$useragent = false\*/\) \{)$|\1 return EMPTY_FEED;|' "$SITE/classes/urlhelper.php"
  grep -q EMPTY_FEED "$SITE/classes/urlhelper.php"
  # Since PHP 8.1 numbers come as numbers, and the app would show no article as unread or starred.
  sed -i '/PDO::ATTR_ERRMODE/a $pdo->setAttribute(PDO::ATTR_STRINGIFY_FETCHES, true);' "$SITE/classes/db.php"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{db/ttrss,cache/{images,upload,export,feeds}}
  start_database --character-set-server=utf8mb3
  "${php[@]}" "$HERE/tt-rss/seed.php" "$SITE/../schema/ttrss_schema_mysql.sql"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install "$HERE/tt-rss/config.php"
once seed "$HERE/tt-rss/seed.php"

cp -a "$APP/seeded/." .
export STATE="$DATA"
start_database --character-set-server=utf8mb3
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/tt-rss/router.php"
