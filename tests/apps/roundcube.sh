#!/usr/bin/env bash
# Roundcube in German: a webmail's contacts, groups, identities and canned replies, in frames that scripts fill.
# Start at /?_task=addressbook. Needs Debian 12's packages, which are unpacked and not installed.
# No mail server stands behind it, so the mail pages are off, and it opens no connection.
# Login at /?_task=login as swarm / swarm-pass-1 or other / swarm-pass-2. Each has an address book of their own.
# Usage: roundcube.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.6.5+dfsg-1+deb12u14).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare roundcube 1.6.5+dfsg-1+deb12u14 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/roundcube"
export ROUNDCUBE_CONFIG_DIR="$APP/root/etc/roundcube"
php+=(-d "include_path=$USR/share/php" -d disable_functions=fsockopen,stream_socket_client)
with_extensions ctype dom fileinfo iconv intl mbstring pdo pdo_sqlite xml

install() {
  from_debian "roundcube-core=$VERSION" php8.2-{intl,sqlite3} php-{pear,mail-mime,masterminds-html5} libicu72 \
    libjs-{bootstrap4,jquery,jquery-minicolors,jquery-ui,jstimezonedetect,popper.js} node-jquery
  sed -i "s|'/var/lib/roundcube/'|'$SITE/'|" "$SITE/program/include/iniset.php"
  # The installer can connect to another host's database.
  rm -r "$SITE/installer" "$SITE/plugins/jqueryui/config.inc.php"
}
seed() {
  cp "$HERE/roundcube/config.inc.php" "$ROUNDCUBE_CONFIG_DIR"
  mkdir -p "$SITE/plugins/no_mail"
  cp "$HERE/roundcube/no_mail.php" "$SITE/plugins/no_mail"
  rm -f site.db*
  STATE="$APP" "${php[@]}" "$HERE/roundcube/seed.php" "$SITE"
}
once install
once seed "$APP/.install" "$HERE"/roundcube/*.php

cp "$APP/site.db" .
STATE="$DATA" exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE"
