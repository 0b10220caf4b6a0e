#!/usr/bin/env bash
# FitTrackee in French: a household's workouts and equipment, a single-page app (Vue, REST) on PostgreSQL. Start at /.
# Login at /login as swarm@example.com / swarm-pass-1 or other@example.com / swarm-pass-2. Each has their own workouts.
# PostgreSQL comes from conda-forge and listens on a socket file only. It sends no mail and fetches no map or weather.
# GET /__dump answers its data as JSON.
# Usage: fittrackee.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 0.10.3).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
. "$HERE/postgres.sh"
prepare fittrackee 0.10.3 "${1:-}"
export PYTHONPATH="$HERE/fittrackee" PYTHONDONTWRITEBYTECODE=1 PYTHONWARNINGS=ignore
export APP_SECRET_KEY="for tests only, and long enough to sign with"
export UI_URL="http://127.0.0.1:$PORT" TILE_SERVER_URL="http://127.0.0.1:$PORT/favicon.ico" UPLOAD_FOLDER="$DATA"
# There is no Redis at this address, which turns the rate limits off.
export REDIS_URL="unix://$DATA/no-redis"
unset EMAIL_URL WEATHER_API_PROVIDER

install() {
  from_pypi "fittrackee==$VERSION" -r "$HERE/fittrackee/requirements.txt"
  install_postgres
}
seed() {
  new_database
  "$BIN/ftcli" db upgrade
  "$BIN/python" "$HERE/fittrackee/seed.py"
  stop_database
}
once install "$HERE/fittrackee/requirements.txt"
once seed "$HERE/fittrackee/seed.py"

cp -a "$APP/db" .
start_database "$DATA/db"
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" serve:app
