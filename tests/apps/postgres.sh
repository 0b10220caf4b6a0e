# A PostgreSQL of an app's own, on a socket file only. Source it after common.sh.

# PostgreSQL does not run as root.
as=(setpriv --pdeathsig QUIT) owner="$(id -un)"
if [ "$(id -u)" = 0 ]; then owner=nobody; as+=(--reuid=nobody --regid="$(id -g nobody)" --clear-groups); fi

install_postgres() {
  [ -x "$APP/postgres/bin/postgres" ] || micromamba create -q -y -p "$APP/postgres" -c conda-forge postgresql=16 >/dev/null
}

# Makes and serves the empty database in APP/db that an app seeds.
new_database() {
  rm -rf "$APP/db"; mkdir "$APP/db"; chown "$owner" "$APP/db"
  "${as[@]}" "$APP/postgres/bin/initdb" -D "$APP/db" -U app -A trust -E UTF8 --locale=C.UTF-8 -N >/dev/null
  start_database "$APP/db"
}

# Serves the database in the given folder until this shell, or the program that replaces it, ends.
start_database() {
  chown -R "$owner" "$1"
  "${as[@]}" "$APP/postgres/bin/postgres" -D "$1" -k "$1" -h '' -F -c shared_buffers=16MB -c jit=off 2> "$DATA/db.log" &
  database=$!
  until grep -qs 'ready to accept connections' "$DATA/db.log"; do
    kill -0 "$database" 2>/dev/null || { cat "$DATA/db.log" >&2; exit 1; }
    sleep 0.1
  done
  export DATABASE_URL="postgresql://app@/postgres?host=$1"
}

stop_database() {
  kill -INT "$database"; wait "$database"
  rm "$DATA/db.log"
}
