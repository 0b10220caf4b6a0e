groups:
  - name: swarm
    rules:
      - alert: SwarmCapBreached
        expr: max by (target) (swarm_cap_breached) == 1
        labels: {severity: critical}
        annotations: {summary: "swarm exceeded its request cap on {{ $labels.target }}."}
      - alert: SwarmRunStalled
        expr: max by (target) ((time() - swarm_last_progress_timestamp_seconds) * swarm_run_active) > 600
        for: 2m
        labels: {severity: warning}
        annotations: {summary: "The audit of {{ $labels.target }} has made no progress for 10 minutes."}
      - alert: SwarmNightMissed
        # The second part is for an app that has never been audited with success.
        expr: |
          time() - max by (target) (swarm_last_success_timestamp_seconds) > 26 * 3600
          or max by (target) (swarm_last_run_succeeded) == 0 unless max by (target) (swarm_last_success_timestamp_seconds)
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.target }} has had no finished audit for 26 hours."}
      - alert: SwarmNightThin
        expr: max by (target) (swarm_last_run_sound) == 0 and max by (target) (swarm_last_run_succeeded) == 1
        labels: {severity: warning}
        annotations: {summary: "The last audit of {{ $labels.target }} was thin. Its report says why."}
      - alert: SwarmNewBlocker
        expr: sum by (target) (swarm_findings{severity=~"blocker|critical", state=~"new|regressed"}) > 0
        labels: {severity: critical}
        annotations: {summary: "{{ $labels.target }} has a new P0 finding."}
