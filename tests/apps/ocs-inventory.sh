#!/usr/bin/env bash
# OCS Inventory in French: the console of a computer inventory in PHP on MariaDB, with machines, groups and software.
# Start at /index.php. Needs Debian 12's packages, which are unpacked and not installed. MariaDB listens on a socket file only.
# No agent reports to it. It opens no connection, sends no mail and runs no program. GET /__dump answers its data as JSON.
# Login at /index.php as swarm / swarm-pass-1 or other / swarm-pass-2. Neither may change settings or deploy packages.
# Usage: ocs-inventory.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.8.1+dfsg1+~2.11.1-1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare ocs-inventory 2.8.1+dfsg1+~2.11.1-1 "${1:-}"
. "$HERE/php.sh"
SITE="$USR/share/ocsinventory-reports"
php+=(-d date.timezone=UTC -d output_buffering=4096 -d "open_basedir=$APP:$HERE/ocs-inventory")
php+=(-d disable_functions=exec,shell_exec,system,passthru,popen,proc_open,fsockopen,stream_socket_client,get_headers,mail)
with_extensions ctype dom gd iconv mbstring mysqlnd mysqli pdo pdo_mysql simplexml xml

install() {
  from_debian "ocsinventory-reports=$VERSION" ieee-data fonts-glyphicons-halflings libjs-{bootstrap,select2.js} \
    libjs-jquery{,-datatables,-file-upload,-migrate-1,-ui}
  # Debian's paths begin at /, and its package lacks the autoloader that every page asks for.
  ln -s ../javascript "$SITE/javascript"
  sed -i 's#/ocsreports/#/#' "$SITE/css/dataTables-custom.css"
  mkdir "$SITE/vendor"; touch "$SITE/vendor/autoload.php"
  sed -i -E "s#\"/var/(lib|log)/ocsinventory-reports\"#getenv('STATE')#; s#'/tmp/'#getenv('STATE') . '/'#" "$SITE/var.php"
  sed -i "s#'/usr/share/#'$USR/share/#; s#'en_GB'#'fr_FR'#" "$SITE/var.php"
  cp --remove-destination "$HERE/ocs-inventory/dbconfig.inc.php" "$SITE"
  # These can connect to another host's database, or scan a network.
  rm "$SITE"/{install.php,ipdiscover-util.pl}
  # The accounts lose the pages that name other servers, run programs, write into the installation or manage accounts.
  local pages='config|notification|snmp.*|tele_.*|custom_pack|extension.*|local_import|upload_file|ipdiscover_analyse'
  pages+='|debug|logs|server_infos|cve_(search|history)|help|wiki|ask|offers|qrcode|users|add_user|user_details|.*profile.*'
  sed -i -E "/<page>ms_($pages)</d; s/(\"WOL\">)NO/\1YES/" "$SITE/config/profiles/sadmin.xml"
  sed -i -E 's/("(TELEDIFF|ALERTE_MSG|CHANGE_USER_GROUP|MANAGE_[A-Z_]+)">)YES/\1NO/' "$SITE/config/profiles/sadmin.xml"
}
seed() {
  export STATE="$APP/seeded"
  rm -rf "$STATE"; mkdir -p "$STATE"/{db/ocsweb,logs,sessions}
  start_database --character-set-server=utf8mb3 --sql-mode=
  "${php[@]}" "$HERE/ocs-inventory/seed.php" "$SITE/files"
  kill $!; wait $!
  rm "$STATE/db.log"
}
once install "$HERE/ocs-inventory/dbconfig.inc.php"
once seed "$HERE/ocs-inventory/seed.php"

cp -a "$APP/seeded/." .
export STATE="$DATA"
start_database --character-set-server=utf8mb3 --sql-mode=
php+=(-d "mysqli.default_socket=$DATA/db/socket" -d "error_log=$DATA/php.log" -d "session.save_path=$DATA/sessions")
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t "$SITE" "$HERE/ocs-inventory/router.php"
