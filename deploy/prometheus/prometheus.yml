global:
  scrape_interval: 15s
  evaluation_interval: 15s
rule_files: [alerts.yml]
scrape_configs:
  # Runs push here every 15 s and once more when they end. To scrape a run instead, give it --metrics-port and
  # list its address; with both, each run would count twice.
  - job_name: pushgateway
    honor_labels: true
    static_configs: [{targets: ["pushgateway:9091"]}]
