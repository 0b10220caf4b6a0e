#!/usr/bin/env bash
# LDAP Account Manager in German: a town office's users and groups, in PHP on OpenLDAP. Start at /templates/main.php.
# Needs Debian 12's packages, which are unpacked and not installed. OpenLDAP listens on a socket file only.
# It opens no connection, sends no mail and runs no program. GET /__dump answers its data as JSON.
# Login at /templates/login.php as swarm / swarm-pass-1 or other / swarm-pass-2. Neither is among the managed users.
# Usage: ldap-account-manager.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 8.3-1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare ldap-account-manager 8.3-1 "${1:-}"
. "$HERE/php.sh"
php+=(-d date.timezone=Europe/Berlin -d output_buffering=4096 -d "upload_tmp_dir=$DATA" -d "sys_temp_dir=$DATA")
php+=(-d "open_basedir=$APP:$HERE/ldap-account-manager")
php+=(-d disable_functions=fsockopen,stream_socket_client,exec,system,proc_open,shell_exec,popen)
with_extensions ctype dom fileinfo gd gettext gmp iconv ldap mbstring pdo simplexml xml xmlreader xmlwriter zip

install() {
  from_debian "ldap-account-manager=$VERSION" php8.2-{gmp,ldap,zip} slapd libldap-2.5-0 libltdl7 libwrap0 libzip4 locales
  mkdir -p locale
  gunzip root/usr/share/i18n/charmaps/UTF-8.gz
  I18NPATH="$USR/share/i18n" localedef -i de_DE -f UTF-8 locale/de_DE.utf8
  # These name servers, folders and programs.
  rm -r root/usr/share/ldap-account-manager/templates/{config,tests}
  sed -i '\|href="config/index.php"|,+2d' root/usr/share/ldap-account-manager/templates/login.php
}
once install

# It keeps its settings and sessions beside its code.
cp -al "$USR/share/ldap-account-manager" site
cp -a "$APP"/root/var/lib/ldap-account-manager/* site
cp -aT site/config-samples site/config/templates
rm site/config/config.cfg
printf '%s\n' 'default: lam' 'logLevel: 3' 'logDestination: NONE' 'sessionTimeout: 240' > site/config/config.cfg
export LDAP_URL="ldapi://${DATA//\//%2F}%2Fdb%2Fsocket" LOCPATH="$APP/locale"
{ echo "ServerURL: $LDAP_URL"; cat "$HERE/ldap-account-manager/lam.conf"; } > site/config/lam.conf
sed -i '/^de_DE/!d' site/config/language

mkdir -m 700 db
cat > slapd.conf <<EOF
$(printf "include $APP/root/etc/ldap/schema/%s.schema\n" core cosine inetorgperson nis)
modulepath $USR/lib/ldap
moduleload back_mdb
sizelimit unlimited
database mdb
suffix dc=example,dc=com
directory $DATA/db
dbnosync
access to dn.subtree=ou=Verwalter,dc=example,dc=com by * read
access to * by dn.children=ou=Verwalter,dc=example,dc=com write by * read
EOF
"${php[@]}" "$HERE/ldap-account-manager/seed.php" | "$USR/sbin/slapd" -T add -f slapd.conf
setpriv --pdeathsig KILL "$USR/sbin/slapd" -f slapd.conf -h "$LDAP_URL" -d none 2> db.log &
until grep -qs 'slapd starting' db.log; do
  kill -0 $! 2>/dev/null || { cat db.log >&2; exit 1; }
  sleep 0.1
done
exec "${php[@]}" -q -S "127.0.0.1:$PORT" -t site "$HERE/ldap-account-manager/router.php"
