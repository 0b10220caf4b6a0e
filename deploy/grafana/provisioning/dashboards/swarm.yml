apiVersion: 1
providers:
  - {name: swarm, folder: swarm, type: file, options: {path: /etc/grafana/dashboards}}
