rule_files: [../../deploy/prometheus/alerts.yml]
evaluation_interval: 1m
tests:
  - interval: 1m
    input_series:
      - {series: 'swarm_cap_breached{target="bad"}', values: 0 1}
      - {series: 'swarm_cap_breached{target="good"}', values: 0 0}
      - {series: 'swarm_findings{target="bad", severity="critical", state="regressed"}', values: 0 1}
      - {series: 'swarm_findings{target="good", severity="critical", state="known"}', values: 3 3}
      - {series: 'swarm_findings{target="good", severity="critical", state="unverified"}', values: 3 3}
      - {series: 'swarm_findings{target="good", severity="major", state="new"}', values: 3 3}
      - {series: 'swarm_last_run_sound{target="bad"}', values: 1 0}
      - {series: 'swarm_last_run_succeeded{target="bad"}', values: 1 1}
      - {series: 'swarm_last_run_sound{target="down"}', values: 0 0}
      - {series: 'swarm_last_run_succeeded{target="down"}', values: 0 0}
    alert_rule_test:
      - {eval_time: 0m, alertname: SwarmNightThin}
      - eval_time: 1m
        alertname: SwarmNightThin
        exp_alerts:
          - exp_labels: {target: bad, severity: warning}
            exp_annotations: {summary: The last audit of bad was thin. Its report says why.}
      - {eval_time: 0m, alertname: SwarmCapBreached}
      - {eval_time: 0m, alertname: SwarmNewBlocker}
      - eval_time: 1m
        alertname: SwarmCapBreached
        exp_alerts:
          - exp_labels: {target: bad, severity: critical}
            exp_annotations: {summary: swarm exceeded its request cap on bad.}
      - eval_time: 1m
        alertname: SwarmNewBlocker
        exp_alerts:
          - exp_labels: {target: bad, severity: critical}
            exp_annotations: {summary: bad has a new P0 finding.}
  - interval: 1m
    input_series:
      - {series: 'swarm_run_active{target="stuck"}', values: 1x20}
      - {series: 'swarm_last_progress_timestamp_seconds{target="stuck"}', values: 0x20}
      - {series: 'swarm_run_active{target="busy"}', values: 1x20}
      - {series: 'swarm_last_progress_timestamp_seconds{target="busy"}', values: 0+60x20}
      - {series: 'swarm_run_active{target="ended"}', values: 0x20}
      - {series: 'swarm_last_progress_timestamp_seconds{target="ended"}', values: 0x20}
    alert_rule_test:
      - {eval_time: 9m, alertname: SwarmRunStalled}
      - eval_time: 15m
        alertname: SwarmRunStalled
        exp_alerts:
          - exp_labels: {target: stuck, severity: warning}
            exp_annotations: {summary: The audit of stuck has made no progress for 10 minutes.}
  - interval: 1h
    input_series:
      - {series: 'swarm_last_success_timestamp_seconds{target="missed"}', values: 0x28}
      - {series: 'swarm_last_success_timestamp_seconds{target="nightly"}', values: 0x23 86400x4}
      - {series: 'swarm_last_run_succeeded{target="nightly"}', values: 0x28}
      - {series: 'swarm_last_run_succeeded{target="never"}', values: _x26 0 0}
    alert_rule_test:
      - {eval_time: 25h, alertname: SwarmNightMissed}
      - eval_time: 27h
        alertname: SwarmNightMissed
        exp_alerts:
          - exp_labels: {target: missed, severity: warning}
            exp_annotations: {summary: missed has had no finished audit for 26 hours.}
          - exp_labels: {target: never, severity: warning}
            exp_annotations: {summary: never has had no finished audit for 26 hours.}
