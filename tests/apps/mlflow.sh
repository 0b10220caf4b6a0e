#!/usr/bin/env bash
# MLflow: a single-page app (React, REST, routes after the #) over a team's experiments, models and prompts. Start at /.
# No login. It manages rows only: no model is stored, loaded or served.
# Usage: mlflow.sh PORT   (or env PORT). Env: APPS_CACHE, APP_VERSION (default 2.22.1).
# Installs on first use, has fresh data on every start, serves on 127.0.0.1 in the foreground.
. "$(dirname "$0")/common.sh"
prepare mlflow 2.22.1 "${1:-}"
export PYTHONWARNINGS=ignore DO_NOT_TRACK=1 MLFLOW_DISABLE_TELEMETRY=true

install() {
  from_pypi "mlflow-skinny==$VERSION" flask==3.1.1 sqlalchemy==2.0.36 alembic==1.16.1 graphene==3.4.3 \
    pandas==2.2.3 waitress==3.0.2
  # The full package has the pages. The rest of what it asks for is for training and plotting.
  "${PYTHON:-python3}" -m pip --python "$BIN/python" install -q --disable-pip-version-check --no-deps "mlflow==$VERSION"
}
seed() { rm -f site.db; "$BIN/python" "$HERE/mlflow/orchard.py"; }
once install
once seed "$HERE/mlflow/orchard.py"

cp "$APP/site.db" .
# What `mlflow server` would set for its workers.
export _MLFLOW_SERVER_FILE_STORE="sqlite:///$DATA/site.db" _MLFLOW_SERVER_ARTIFACT_ROOT=artifacts
exec "$BIN/waitress-serve" --listen="127.0.0.1:$PORT" mlflow.server:app
