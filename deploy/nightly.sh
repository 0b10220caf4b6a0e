#!/usr/bin/env bash
# One unattended audit, for cron or a CI schedule. The exit code is swarm's.
# Usage: nightly.sh FOLDER URL [FLAG...]
#   0 2 * * *  /opt/swarm/deploy/nightly.sh /var/lib/swarm/shop https://staging.example.test --max-seconds 900
# FOLDER holds the app's swarm.yaml. Runs go to FOLDER/runs/, and FOLDER/latest points to the newest.
set -euo pipefail
usage="usage: nightly.sh FOLDER URL [FLAG...]"
cd "${1:?$usage}"
url="${2:?$usage}"
shift 2

# Each private Ray has a limiter of its own, so two audits at once would double the load on the app.
exec 9>.lock
flock --nonblock 9 || { echo "An audit from $PWD is still running." >&2; exit 4; }

out="runs/$(date +%Y%m%d-%H%M%S)"
status=0
"${SWARM:-swarm}" run "$url" --out "$out" "$@" 9>&- || status=$?
if [ -d "$out" ]; then ln -sfn "$out" latest; fi
exit "$status"
