#!/usr/bin/env bash
# Gitea as a team uses it: repositories, issues, labels, milestones, releases and boards. Needs micromamba. Start at /.
# Login at /user/login as swarm / swarm-pass-1 or other / swarm-pass-2. Each has a private repository.
# Usage: gitea-projects.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 1.25.5).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare gitea-projects 1.25.5 "${1:-}"
FORGE="$CACHE/gitea-$VERSION"

as=(env)
if [ "$(id -u)" = 0 ]; then as=(setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups env); fi
as+=("USER=$("${as[@]}" id -un)" "PATH=$FORGE/env/bin:$PATH")

# gitea.sh installs and configures. It is filled on a port of its own, so that PORT never answers half seeded.
seed() {
  local port first
  port="$("${PYTHON:-python3}" -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')"
  first="$FORGE/data-$port"
  rm -rf seeded "$first"
  APPS_CACHE="$CACHE" APP_VERSION="$VERSION" bash "$HERE/gitea.sh" "$port" 9>&- &
  server=$!
  trap 'kill "$server" 2>/dev/null' EXIT
  until [ -e "$first/ready" ]; do kill -0 "$server"; sleep 0.2; done
  "${as[@]}" "HOME=$first" gitea --work-path "$first" --config "$first/app.ini" admin user create --username other \
    --password swarm-pass-2 --email other@example.test --must-change-password=false >/dev/null
  "${PYTHON:-python3}" "$HERE/gitea-projects/seed.py" "$port"
  kill "$server"; wait "$server" || true
  trap - EXIT
  sed -i "s|$first|@DATA@|g; s|^HTTP_PORT = .*|HTTP_PORT = @PORT@|; s|:$port/|:@PORT@/|" "$first/app.ini"
  rm -rf "$first"/{token,ready,data/sessions}
  mv "$first" seeded
}
once seed "$HERE/gitea.sh" "$HERE/gitea-projects/seed.py"

cp -a "$APP/seeded/." .
# Behind a proxy, its links must name the port that the browser asked for.
sed -i "s|@DATA@|$DATA|g; s|@PORT@|$PORT|g; /^\[server\]/a PUBLIC_URL_DETECTION = auto" app.ini
if [ "$(id -u)" = 0 ]; then chown -R nobody .; fi
exec "${as[@]}" "HOME=$DATA" gitea --work-path "$DATA" --config "$DATA/app.ini" web
