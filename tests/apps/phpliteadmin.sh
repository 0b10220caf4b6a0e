#!/usr/bin/env bash
# phpLiteAdmin: a browser for SQLite in one PHP page, over the database of a garden shop. Start at /.
# Needs Debian 12's packages, which are unpacked and not installed. It opens no file outside this start's data folder.
# No login: the app's own is a password with no user name, which a file in faults/ cannot describe.
# Usage: phpliteadmin.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.9.8.2-2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare phpliteadmin 1.9.8.2-2 "${1:-}"
USR="$APP/root/usr"
export LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu"
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d "session.save_path=$DATA/tmp" -d "sys_temp_dir=$DATA/tmp" -d allow_url_fopen=0)
for extension in ctype mbstring pdo pdo_sqlite sqlite3; do php+=(-d "extension=$extension"); done

install() {
  rm -rf root ./*.deb
  apt-get -qq download "phpliteadmin=$VERSION" php8.2-{cli,common,mbstring,sqlite3} libargon2-1 libonig5 libsodium23 \
    libjs-codemirror
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # The chart view loads its script from another host, so it is not offered.
  sed -i -e "/<option value='chart'/d" -e '/<script .*\/jsapi/d' "$USR/share/phpliteadmin/phpliteadmin.php"
}
once install

mkdir tmp databases public
# The page reads its styles from its own file, so it has to lie within open_basedir.
cp "$USR/share/phpliteadmin/phpliteadmin.php" public/index.php
ln -s "$USR/share/javascript" public/javascript
echo '<?php $password = ""; $directory = "../databases";' > public/phpliteadmin.config.php
"${php[@]}" "$HERE/phpliteadmin/seed.php" databases/shop.db
export SQLITE_TMPDIR="$DATA/tmp" PHP_CLI_SERVER_WORKERS=4
exec "${php[@]}" -d "open_basedir=$DATA/" -q -S "127.0.0.1:$PORT" -t public
