#!/usr/bin/env bash
# Sympa, in French: a town's mailing lists, their subscribers, settings and shared documents, in Perl. Start at /sympa.
# Login at /sympa/login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2. Both own lists.
# Neither is a listmaster, who could name files and other servers. It sends no mail and opens no connection.
# Needs Debian 12's packages, which are unpacked and not installed. GET /__dump answers its data as JSON.
# Usage: sympa.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 6.2.70~dfsg-2+deb12u2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare sympa 6.2.70~dfsg-2+deb12u2 "${1:-}"
ARCH="$(uname -m)-linux-gnu"
export PORT USR="$APP/root/usr" TZ=UTC
export SYMPALIB="$USR/share/sympa/lib" LD_LIBRARY_PATH="$USR/lib/$ARCH"
export PERL5LIB="$DATA/lib:$SYMPALIB:$USR/share/perl5:$USR/lib/$ARCH/perl5/5.36"
# Sympa does not run as root, and another user may be unable to read this checkout.
as=(env)
if [ "$(id -u)" = 0 ]; then as=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups); fi
cp -r "$HERE/sympa" lib

install() {
  rm -rf root ./*.deb
  apt-get -qq download "sympa=$VERSION" libjs-jquery $(
    apt-get --simulate --no-install-recommends install sympa libhttp-daemon-perl |
      awk '/^Inst (lib|fonts-|node-)/ && $2 !~ /^libperl5/ {print $2}'
  )
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's paths begin at /, and it has a user for Sympa.
  sed -i -E "s#'/usr/#\$ENV{USR} . '/#; s#'/(etc|var|run)/#\$ENV{STATE} . '/\1/#" "$SYMPALIB/Sympa/Constants.pm"
  sed -i -E '/ USER /s/=> .*/=> scalar getpwuid $>;/; / GROUP /s/=> .*/=> scalar getgrgid $);/' "$SYMPALIB/Sympa/Constants.pm"
}
configure() {
  cat > "$STATE/etc/sympa/sympa/sympa.conf" <<CONF
domain listes.example.com
listmaster listmaster@example.com
wwsympa_url http://127.0.0.1:$PORT/sympa
css_url /css-sympa
pictures_url /pictures-sympa
title Listes de Valbrune
lang fr
supported_lang fr
db_type SQLite
db_name $STATE/site.db
sendmail $STATE/discard
sendmail_aliases none
aliases_program none
create_list signed_in
shared_feature on
CONF
  printf '%s\n' '#!/bin/sh' 'cat >/dev/null' > "$STATE/discard"
  chmod +x "$STATE/discard"
  chown -R "$("${as[@]}" id -u):$("${as[@]}" id -g)" "$STATE"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{etc/sympa/{sympa,scenari},run/sympa}
  cp -a root/var "$STATE"
  # Otherwise a new list would wait for a listmaster.
  printf '%s\n' 'title anyone who is signed in' 'true() md5 -> do_it' > "$STATE/etc/sympa/scenari/create_list.signed_in"
  touch "$STATE/site.db"
  configure
  "${as[@]}" perl -MConfined "$DATA/lib/seed.pl"
  # These caches hold the folder's path.
  find "$STATE" -name '*.bin' -delete
}
once install
once seed "$HERE/sympa/seed.pl" "$APP/.install"

cp -a "$APP/seeded/." .
export STATE="$DATA"
configure
exec "${as[@]}" perl -MConfined -MServe "$USR/lib/cgi-bin/sympa/wwsympa.fcgi"
