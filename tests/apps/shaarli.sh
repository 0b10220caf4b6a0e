#!/usr/bin/env bash
# Shaarli in French: a bookmark manager in PHP, with cards and tags in place of tables, and one account. Start at /.
# Needs Debian 12's packages, which are unpacked and not installed. It fetches no page that is bookmarked.
# Login at /login as swarm / swarm-pass-1. GET /__dump answers its data as JSON.
# Usage: shaarli.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.12.1+dfsg-8+deb12u2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare shaarli 0.12.1+dfsg-8+deb12u2 "${1:-}"
USR="$APP/root/usr"
export SITE="$USR/share/shaarli" STATE="$DATA" LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu"
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d "session.save_path=$DATA" -d "include_path=.:$USR/share/php" -d allow_url_fopen=0)
for extension in ctype gettext iconv intl mbstring tokenizer; do php+=(-d "extension=$extension"); done

install() {
  rm -rf root ./*.deb
  apt-get -qq download "shaarli=$VERSION" php8.2-{cli,common,intl,mbstring} libargon2-1 libonig5 libsodium23 \
    php-{arthurhoaro-web-thumbnailer,gettext-languages,klogger,malkusch-lock,netscape-bookmark-parser,nikic-fast-route} \
    php-{oscarotero-gettext,parsedown,parsedown-extra,pimple,psr-container,psr-http-message,psr-log} \
    php-{pubsubhubbub-publisher,slim,text-template} fonts-fork-awesome
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's paths begin at /.
  sed -i "s|'/usr/share/|'$USR/share/|" "$SITE"/{index,init}.php
  sed -i -E "/__construct/ s|'/var/lib/shaarli/data/|STATE . '/|; s|'/var/(lib/shaarli/data\|cache/shaarli)|STATE . '|" \
    "$SITE/application/config/ConfigManager.php"
}
once install

mkdir tmp cache pagecache
"${php[@]}" "$HERE/shaarli/seed.php"
PHP_CLI_SERVER_WORKERS=4 exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/shaarli/router.php"
