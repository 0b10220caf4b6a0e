#!/usr/bin/env bash
# Redmine: a project tracker in Ruby on Rails, seen as a project's manager sees it, without its administration. Start at /.
# Needs Debian 12 without Ruby. Its packages are unpacked and not installed.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Each has issues that are private to them.
# Usage: redmine.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 5.0.4-5+deb12u1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare redmine 5.0.4-5+deb12u1 "${1:-}"
USR="$APP/root/usr" ARCH="$(uname -m)-linux-gnu"
SITE="$USR/share/redmine"
export LD_LIBRARY_PATH="$USR/lib/$ARCH" LANG=C.UTF-8 RAILS_ENV=production RUBYOPT=-W0 SECRET_KEY_BASE=for-tests-only
export RUBYLIB="$USR/lib/ruby/vendor_ruby:$USR/lib/$ARCH/ruby/vendor_ruby/3.1.0:$USR/lib/ruby/3.1.0:$USR/lib/$ARCH/ruby/3.1.0"
export GEM_PATH="$USR/lib/ruby/gems/3.1.0:$USR/share/rubygems-integration/all:$USR/share/rubygems-integration/3.1.0:$USR/lib/$ARCH/rubygems-integration/3.1.0"

install() {
  rm -rf root ./*.deb
  # Redmine, and whatever it needs that this machine lacks.
  apt-get --simulate --reinstall --no-install-recommends install "redmine=$VERSION" redmine-sqlite puma libjs-jquery |
    awk '/^Inst/ { print $2 }' | xargs apt-get -qq download
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's paths begin at /.
  sed -i "s|\"/usr/lib/ruby/gems|\"$USR/lib/ruby/gems|" "$USR/lib/ruby/vendor_ruby/rubygems/defaults/operating_system.rb"
  rm "$SITE"/{Gemfile.lock,instances,config/database.yml}
  local config="$SITE/instances/default/config"
  mkdir -p "$config"
  printf 'gem "%s"\n' sqlite3 puma > "$SITE/Gemfile.local"
  echo 'production: {adapter: sqlite3, database: "<%= ENV["STATE"] %>/site.db", timeout: 20000}' > "$config/database.yml"
  echo 'default: {attachments_storage_path: "<%= ENV["STATE"] %>/files", email_delivery: {delivery_method: test}}' \
    > "$config/configuration.yml"
}
seed() {
  rm -f site.db
  (cd "$SITE" && STATE="$APP" "$USR/bin/ruby3.1" -r ./config/environment "$HERE/redmine/seed.rb" >/dev/null)
}
once install
once seed "$HERE/redmine/seed.rb"

cp "$APP/site.db" .
cd "$SITE"
STATE="$DATA" RAILS_SERVE_STATIC_FILES=1 exec "$USR/bin/ruby3.1" -r ./config/boot -e 'load Gem.bin_path("puma", "puma")' -- \
  --quiet --bind "tcp://127.0.0.1:$PORT"
