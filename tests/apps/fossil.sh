#!/usr/bin/env bash
# Fossil: a project's tickets, wiki, technical notes and check-ins, in C on SQLite. Start at /home.
# Needs Debian 12's packages, which are unpacked and not installed.
# Login at /login as swarm / swarm-pass-1 (a developer) or other / swarm-pass-2 (reads and reports).
# Neither may open the setup pages, which can run programs, send mail and reach other repositories.
# Usage: fossil.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.21-1+deb12u1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare fossil 2.21-1+deb12u1 "${1:-}"
export PATH="$APP/root/usr/bin:$PATH" FOSSIL_HOME="$DATA" FOSSIL_USER=keeper
export LD_LIBRARY_PATH="$APP/root/lib/$(uname -m)-linux-gnu:$APP/root/usr/lib/$(uname -m)-linux-gnu"

install() {
  rm -rf root ./*.deb
  apt-get -qq download "fossil=1:$VERSION" libfuse2 libtcl8.6
  for package in ./*.deb; do dpkg --extract "$package" root; done
}
seed() {
  rm -rf site.db work; mkdir work
  (cd work && bash -eu "$HERE/fossil/seed.sh" "$APP/site.db" >/dev/null)
}
once install
once seed "$HERE/fossil/seed.sh"

cp "$APP/site.db" .
exec fossil server site.db --localhost --port "$PORT" --nojail --nocompress >/dev/null
