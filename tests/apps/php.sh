# What the apps in PHP on MariaDB share. Source it after `prepare`. Debian 12's packages are unpacked, not installed.
USR="$APP/root/usr"
export LD_LIBRARY_PATH="$USR/lib/$(uname -m)-linux-gnu" PHP_CLI_SERVER_WORKERS=4
php=("$USR/bin/php8.2" -n -d "extension_dir=$USR/lib/php/20220829" -d display_errors=0 -d log_errors=1)
php+=(-d sendmail_path=/bin/true -d zend_extension=opcache -d memory_limit=256M -d allow_url_fopen=0)

with_extensions() {
  for extension in "$@"; do php+=(-d "extension=$extension"); done
}

# Unpacks PHP, MariaDB and the given packages into ./root.
from_debian() {
  rm -rf root ./*.deb
  apt-get -qq download "$@" php8.2-{cli,common,gd,mbstring,mysql,opcache,xml} \
    libargon2-1 libonig5 libsodium23 libxslt1.1 mariadb-server-core libaio1 libnuma1 liburing2 \
    $(apt-get --simulate --no-install-recommends install libgd3 | awk '/^Inst/ {print $2}')
  for package in ./*.deb; do dpkg --extract "$package" root; done
}

# start_database [OPTION...] serves the database in STATE/db until this shell, or the program that replaces it, ends.
start_database() {
  # There are no database accounts: the folder's mode guards the socket.
  chmod 700 "$STATE/db"
  setpriv --pdeathsig KILL "$USR/sbin/mariadbd" --no-defaults --user="$(id -un)" --datadir="$STATE/db" \
    --lc-messages-dir="$USR/share/mysql" --socket="$STATE/db/socket" --skip-networking --skip-grant-tables \
    --innodb-log-file-size=8M --innodb-flush-log-at-trx-commit=0 --innodb-use-native-aio=0 "$@" 2> "$STATE/db.log" &
  until grep -qs 'ready for connections' "$STATE/db.log"; do
    kill -0 $! 2>/dev/null || { cat "$STATE/db.log" >&2; exit 1; }
    sleep 0.1
  done
  php+=(-d "pdo_mysql.default_socket=$STATE/db/socket")
}
