#!/usr/bin/env bash
# DokuWiki: a wiki in PHP with no database, where one script serves pages, history, media and users. Start at /.
# Needs Debian 12's packages, which are unpacked and not installed. It opens no connection and sends no mail.
# Login at /doku.php?do=login as swarm / swarm-pass-1 (the admin) or other / swarm-pass-2. GET /__dump answers its data.
# Usage: dokuwiki.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.0.20220731.a-2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare dokuwiki 0.0.20220731.a-2 "${1:-}"
USR="$APP/root/usr"
export SITE="$USR/share/dokuwiki" STATE="$DATA" LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu"
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d "session.save_path=$DATA" -d "include_path=.:$USR/share/php" -d sendmail_path=/bin/true)
# A page can name a feed or a picture for the server to fetch.
php+=(-d allow_url_fopen=0 -d disable_functions=fsockopen,stream_socket_client)
for extension in ctype iconv mbstring tokenizer xml; do php+=(-d "extension=$extension"); done

install() {
  rm -rf root ./*.deb
  apt-get -qq download "dokuwiki=$VERSION" php8.2-{cli,common,mbstring,xml} libargon2-1 libonig5 libsodium23 \
    php-{geshi,phpseclib} libphp-simplepie libjs-jquery{,-cookie,-ui}
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's paths and links begin at /.
  rm "$SITE"/lib/{plugins,tpl} root/etc/dokuwiki/{acl,users}.auth.php
  mv root/var/lib/dokuwiki/lib/{plugins,tpl} "$SITE/lib"
  grep -rlZ --include='*.php' "'/usr/share/" "$SITE" | xargs -0 sed -i "s|'/usr/share/|'$USR/share/|"
  echo '<?php define("DOKU_CONF", getenv("STATE") . "/conf/");' > "$SITE/inc/preload.php"
  # These install code, report usage or sign in through another server.
  rm -r "$SITE"/install.php "$SITE"/lib/plugins/{extension,popularity,authad,authldap,authpdo}
}
once install

cp -r "$APP/root/etc/dokuwiki" conf
cp -r "$APP/root/var/lib/dokuwiki/data" data
cp "$HERE/dokuwiki/local.protected.php" conf
"${php[@]}" "$HERE/dokuwiki/seed.php"
PHP_CLI_SERVER_WORKERS=4 exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/dokuwiki/router.php"
