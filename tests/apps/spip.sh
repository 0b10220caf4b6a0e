#!/usr/bin/env bash
# SPIP: a magazine's articles, sections, keywords and authors, in PHP on SQLite, in French. Start at /ecrire/.
# Needs Debian 12's packages and three of Debian 13, which are unpacked and not installed.
# It opens no connection, sends no mail and runs no program.
# Login at /spip.php?page=login as swarm / swarm-pass-1 (an administrator) or other / swarm-pass-2 (a writer).
# Usage: spip.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 4.4.30+dfsg-0+deb13u1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare spip 4.4.30+dfsg-0+deb13u1 "${1:-}"
. "$HERE/php.sh"
php+=(-d date.timezone=UTC -d "include_path=.:$USR/share/php" -d "open_basedir=$APP:$HERE/spip")
php+=(-d disable_functions=fsockopen,stream_socket_client,dns_get_record,gethostbyname,exec,system,proc_open)
with_extensions ctype dom fileinfo gd iconv mbstring pdo pdo_sqlite simplexml sqlite3 tokenizer xml

install() {
  from_debian php8.2-sqlite3 fonts-dustin node-js-cookie php-{getid3,psr-container} \
    libjs-{jquery,jquery-form,jquery-jstree,mediaelement,prefix-free,twitter-bootstrap-datepicker} \
    php-symfony-{dependency-injection,filesystem,{deprecation,service}-contracts}
  # Debian 12 lacks SPIP. These lists are our own, so the system's apt does not learn of Debian 13.
  rm -rf apt site; mkdir -p apt/lists/partial
  mirror="$(apt-get indextargets --format '$(REPO_URI)' 'Codename: bookworm' 'Label: Debian' | sed -n 1p)"
  echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" > apt/sources.list
  newer=(apt-get -qq -o "Dir::Etc::SourceList=$APP/apt/sources.list" -o Dir::Etc::SourceParts=-)
  newer+=(-o "Dir::State::Lists=$APP/apt/lists" -o "Dir::Cache=$APP/apt")
  "${newer[@]}" update
  "${newer[@]}" download "spip=$VERSION" php-algo26-idna-convert php-jakeasmith-http-build-url
  rm -r apt
  for package in spip_*.deb php-{algo26,jakeasmith}*.deb; do dpkg --extract "$package" root; done
  cd "$USR/share"
  # Debian's paths and links begin at /.
  find spip -lname '/*' -delete
  sed -i "s|'/usr/share/php/|'|" spip/vendor/autoload.php php/{Algo26/IdnaConvert,SpipLeague/Component/Kernel}/autoload.php
  sed -i "s|'/usr/share/spip/'|getenv('SITE')|" php/SpipLeague/Component/Kernel/InstallationDetector.php
  # These fetch plugins, feeds and help from other hosts, or replace the database.
  rm -r spip/plugins-dist/{aide,dump,sites,svp} spip/mutualisation
  cp -rL spip "$APP/site"
}
seed() {
  export SITE="$APP/seeded"
  rm -rf "$SITE"; cp -r site "$SITE"; mkdir -p "$SITE"/{IMG,local,tmp,config/bases}
  cp "$HERE/spip/mes_options.php" "$SITE/config"
  cd "$SITE/ecrire"
  for step in tables plugins content; do "${php[@]}" "$HERE/spip/seed.php" "$step"; done
  rm -rf "$SITE"/tmp/{cache,meta_cache.php}
}
once install
once seed "$HERE"/spip/*.php

cp -a "$APP/seeded/." .
export SITE="$DATA"
exec "${php[@]}" -d "upload_tmp_dir=$DATA/tmp" -d "error_log=$DATA/php.log" -q -S "127.0.0.1:$PORT" -t "$SITE"
