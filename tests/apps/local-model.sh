#!/usr/bin/env bash
# A small chat model behind an OpenAI-compatible server, on the CPU.
# Usage: local-model.sh PORT. Env: APPS_CACHE, LOCAL_MODEL (default HuggingFaceTB/SmolLM2-360M-Instruct).
# Installs PyTorch in a venv of its own and downloads the model on first use; serves on 127.0.0.1 in the foreground.
set -euo pipefail
PORT="${1:?usage: local-model.sh PORT}"
MODEL="${LOCAL_MODEL:-HuggingFaceTB/SmolLM2-360M-Instruct}"
APP="${APPS_CACHE:-${TMPDIR:-/tmp}/swarm-apps}/local-model"

if [ ! -e "$APP/.installed" ]; then
  rm -rf "$APP"
  "${PYTHON:-python3}" -m venv "$APP/env"
  "$APP/env/bin/pip" install -q --disable-pip-version-check --no-compile torch==2.13.0 'transformers[serving]==5.27.1' requests
  touch "$APP/.installed"
fi
export HF_HUB_DISABLE_TELEMETRY=1
exec "$APP/env/bin/transformers" serve "$MODEL" --host 127.0.0.1 --port "$PORT" --device cpu --dtype float32
