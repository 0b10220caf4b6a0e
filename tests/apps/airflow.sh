#!/usr/bin/env bash
# Apache Airflow: a single-page app (React, Chakra UI, REST) over the data jobs of a chain of bakeries. Start at /.
# Login at /auth/login as swarm / swarm-pass-1 or other / swarm-pass-2.
# It manages rows only: with no scheduler, no task starts, and the home page shows the scheduler as unhealthy.
# Usage: airflow.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 3.3.2).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare airflow 3.3.2 "${1:-}"
export PYTHONWARNINGS=ignore AIRFLOW__LOGGING__LOGGING_LEVEL=WARNING
export AIRFLOW__CORE__LOAD_EXAMPLES=false AIRFLOW__CORE__DAGS_FOLDER="$APP/dags"
export AIRFLOW__CORE__SIMPLE_AUTH_MANAGER_USERS=swarm:admin,other:op
export AIRFLOW__CORE__FERNET_KEY=Zm9yLXRlc3RzLW9ubHktYW5kLTMyLWJ5dGVzLWxvbmc=
export AIRFLOW__API__INSTANCE_NAME="Millrace Bakeries" AIRFLOW__API__FALLBACK_PAGE_LIMIT=20
# Nothing may call another host: a connection's Test button would.
export AIRFLOW__CORE__TEST_CONNECTION=Disabled AIRFLOW__METRICS__OTEL_ON=false AIRFLOW__TRACES__OTEL_ON=false

install() {
  from_pypi "apache-airflow==$VERSION" fastapi==0.136.3 pydantic==2.14.4 sqlalchemy==2.1.10 uvicorn==0.58.0
}
seed() {
  export AIRFLOW_HOME="$APP/home"
  rm -rf home dags; mkdir dags
  cp "$HERE/airflow/bakeries.py" dags
  "$BIN/airflow" db migrate
  "$BIN/airflow" dags reserialize
  "$BIN/python" -B "$HERE/airflow/seed.py"
}
once install
once seed "$HERE/airflow/bakeries.py" "$HERE/airflow/seed.py"

cp -r "$APP"/home/airflow.db* "$APP/home/logs" .
echo '{"swarm": "swarm-pass-1", "other": "swarm-pass-2"}' > simple_auth_manager_passwords.json.generated
export AIRFLOW_HOME="$DATA" AIRFLOW__API__HOST=127.0.0.1
exec "$BIN/airflow" api-server --apps core --port "$PORT" --workers 1
