#!/usr/bin/env bash
# Adminer: a database manager in one PHP page, over the SQLite database of a town library.
# Start at /?sqlite=&username=swarm&db=library.db. Login at / as swarm / swarm-pass-1.
# Needs Debian 12's packages, which are unpacked and not installed. It has no driver that reaches a server.
# Usage: adminer.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 4.8.1-1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare adminer 4.8.1-1 "${1:-}"
USR="$APP/root/usr"
export LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu"
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d "session.save_path=$DATA/tmp" -d "sys_temp_dir=$DATA/tmp" -d "upload_tmp_dir=$DATA/tmp" -d allow_url_fopen=0)
for extension in ctype mbstring sqlite3; do php+=(-d "extension=$extension"); done

install() {
  rm -rf root ./*.deb
  apt-get -qq download "adminer=$VERSION" php8.2-{cli,common,mbstring,sqlite3} libargon2-1 libonig5 libsodium23
  for package in ./*.deb; do dpkg --extract "$package" root; done
}
once install

mkdir tmp
# They have to lie within open_basedir, which keeps the app to this start's data folder.
cp "$USR/share/adminer/adminer.php" "$HERE/adminer/index.php" .
"${php[@]}" "$HERE/adminer/seed.php" library.db
export SQLITE_TMPDIR="$DATA/tmp" PHP_CLI_SERVER_WORKERS=4
exec "${php[@]}" -d "open_basedir=$DATA/" -q -S "127.0.0.1:$PORT" index.php
