#!/usr/bin/env bash
# Request Tracker: a housing association's tickets, server-rendered in Perl (Mason) on SQLite. Start at /.
# Login at / as swarm / swarm-pass-1 or other / swarm-pass-2. Neither is a superuser, who could run code.
# Needs Debian 12's packages, which are unpacked and not installed. It sends no mail.
# Usage: request-tracker.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.0.3+dfsg-3~deb12u7).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare request-tracker 5.0.3+dfsg-3~deb12u7 "${1:-}"
USR="$APP/root/usr" ARCH="$(uname -m)-linux-gnu"
RT="$USR/share/request-tracker5"
export PERL5LIB="$RT/lib:$USR/share/perl5:$USR/lib/$ARCH/perl5/5.36" LD_LIBRARY_PATH="$USR/lib/$ARCH"
export PORT RT_SITE_CONFIG="$HERE/request-tracker/RT_SiteConfig.pm"

install() {
  rm -rf root ./*.deb
  apt-get -qq download "request-tracker5=$VERSION" $(
    apt-get --simulate --no-install-recommends install request-tracker5 rt5-{db-sqlite,standalone} |
      awk '/^Inst (lib|fonts-|rt5-)/ {print $2}'
  )
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's paths begin at /.
  sed -i -E "s#'/(usr|etc)/#'$APP/root/\1/#; s#'/var/(lib|cache)/request-tracker5#\$ENV{STATE} . '#" "$RT/lib/RT/Generated.pm"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{mason_data,session_data}
  perl "$USR/sbin/rt-setup-database-5" --action init --dba-password '' >/dev/null
  perl "$HERE/request-tracker/seed.pl"
}
once install
once seed "$HERE"/request-tracker/*

cp -a "$APP/seeded/." .
# rt-server would change the owner of a system folder when it is interrupted.
STATE="$DATA" exec perl "$HERE/request-tracker/serve.pl"
