#!/usr/bin/env bash
# Kanboard: project boards in PHP, with forms in dialogs and cards that are dragged. Start at /.
# Needs Debian 12's packages and one of Debian unstable, which are unpacked and not installed.
# It opens no connection and sends no mail.
# Login at /login as swarm / swarm-pass-1 or other / swarm-pass-2. Each has a project that is closed to the other.
# Usage: kanboard.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.2.51+ds-2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare kanboard 1.2.51+ds-2 "${1:-}"
USR="$APP/root/usr"
SITE="$USR/share/kanboard"
export LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu" ENABLE_URL_REWRITE=true MAIL_CONFIGURATION=false
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d "include_path=.:$USR/share/php" -d sendmail_path=/bin/true -d zend_extension=opcache)
# A task can name a link for the server to fetch.
php+=(-d allow_url_fopen=0 -d disable_functions=fsockopen,stream_socket_client,dns_get_record)
for extension in ctype dom gd iconv mbstring pdo pdo_sqlite simplexml xml; do php+=(-d "extension=$extension"); done

install() {
  rm -rf root apt ./*.deb
  # Debian 12 and 13 lack Kanboard. These lists are our own, so the system's apt does not learn of unstable.
  mkdir -p apt/lists/partial
  mirror="$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Label: Debian' | sed -n 1p)"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror sid main" > apt/sources.list
  unstable=(apt-get -qq -o "Dir::Etc::SourceList=$APP/apt/sources.list" -o Dir::Etc::SourceParts=-)
  unstable+=(-o "Dir::State::Lists=$APP/apt/lists" -o "Dir::Cache=$APP/apt")
  "${unstable[@]}" update
  "${unstable[@]}" download "kanboard=$VERSION"
  rm -r apt
  apt-get -qq download php8.2-{cli,common,gd,mbstring,opcache,sqlite3,xml} libargon2-1 libonig5 libsodium23 libxslt1.1 \
    php-{christianriesen-{base32,otp},eluceo-ical,gregwar-captcha,parsedown,pimple,psr-{container,event-dispatcher,log}} \
    php-{swiftmailer,email-validator,doctrine-{deprecations,lexer}} fonts-font-awesome libjs-jquery-ui \
    php-symfony-{console,event-dispatcher,finder,string,{deprecation,event-dispatcher,service}-contracts} \
    $(apt-get --simulate --no-install-recommends install libgd3 | awk '/^Inst/ {print $2}')
  for package in ./*.deb; do dpkg --extract "$package" root; done
  # Debian's paths and links begin at /. Composer and Minify serve only to build the app.
  rm "$SITE"/{config.php,.htaccess,jsonrpc.php}
  sed -i -e '/php\/Composer\//d' -e '/php\/MatthiasMullie\//d' -e "s|'/usr/share/php/|'|" "$SITE/vendor/autoload.php"
}
seed() {
  rm -rf seeded; mkdir seeded
  DATA_DIR="$APP/seeded" "${php[@]}" "$HERE/kanboard/seed.php" "$SITE"
}
once install
once seed "$HERE/kanboard/seed.php"

cp -r "$APP/seeded/." .
export DATA_DIR="$DATA" PHP_CLI_SERVER_WORKERS=4
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/kanboard/router.php"
