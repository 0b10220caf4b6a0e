#!/usr/bin/env bash
# MediaWiki: a wiki in PHP on SQLite, here of a walking club, with histories and many special pages. Start at /.
# Needs Debian 12's packages, which are unpacked and not installed. It opens no connection and sends no mail.
# Login at /index.php?title=Special:UserLogin as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2.
# Usage: mediawiki.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.39.17-1+deb12u2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare mediawiki 1.39.17-1+deb12u2 "${1:-}"
USR="$APP/root/usr"
SITE="$USR/share/mediawiki"
export LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu" MW_INSTALL_PATH="$SITE"
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d sendmail_path=/bin/true -d zend_extension=opcache -d memory_limit=256M)
php+=(-d allow_url_fopen=0 -d disable_functions=fsockopen,stream_socket_client,dns_get_record,gethostbyname)
for extension in calendar ctype dom fileinfo iconv intl mbstring pdo pdo_sqlite simplexml tokenizer xml xmlreader; do
  php+=(-d "extension=$extension")
done

install() {
  rm -rf root ./*.deb
  apt-get -qq download mediawiki{,-classes}"=1:$VERSION" php8.2-{cli,common,intl,mbstring,opcache,sqlite3,xml} \
    libargon2-1 libicu72 libonig5 libsodium23
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's links lead to /etc and /var. The web installer is of no use to a wiki that is set up.
  find "$SITE" -maxdepth 1 -type l -delete
  rm -rf "$SITE/mw-config"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir "$STATE"
  "${php[@]}" "$SITE/maintenance/install.php" --dbtype sqlite --dbpath "$STATE" --dbname wiki --confpath "$STATE" \
    --server http://127.0.0.1 --scriptpath '' --pass swarm-pass-1 'Fell Walkers' swarm >/dev/null
  MW_CONFIG_FILE="$HERE/mediawiki/settings.php" "${php[@]}" "$HERE/mediawiki/seed.php"
}
once install
once seed "$HERE"/mediawiki/*.php

cp -r "$APP"/seeded/{*.sqlite,cache} .
export STATE="$DATA" MW_CONFIG_FILE="$HERE/mediawiki/settings.php" PHP_CLI_SERVER_WORKERS=4
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE"
