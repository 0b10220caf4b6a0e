# A Ray cluster with its store and its dashboards. See docs/cluster.md.
name: swarm

x-ray: &ray
  image: persona-swarm
  shm_size: 2gb
  restart: unless-stopped

x-ray-environment: &ray-environment
  RAY_AUTH_MODE: token
  RAY_AUTH_TOKEN: ${RAY_AUTH_TOKEN:?set it to a long random text}

services:
  head:
    <<: *ray
    # The workers use the image that is built here. Two builds of one tag would race.
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: ray start --block --head --port 6379 --num-cpus 0 --include-dashboard false --object-store-memory 500000000
    environment:
      <<: *ray-environment
      RAY_ADDRESS: head:6379
      SWARM_DATABASE_URL: postgresql://swarm@postgres/swarm
      PGPASSWORD: ${POSTGRES_PASSWORD:?set it to a password of your own}
      SWARM_PUSHGATEWAY: http://pushgateway:9091
    volumes:
      - runs:/runs
      - ${SWARM_SETTINGS:-./settings}:/settings:ro
    depends_on:
      postgres: {condition: service_healthy}
  worker:
    <<: *ray
    pull_policy: never
    command: ray start --block --address head:6379 --num-cpus ${WORKER_CPUS:-2} --object-store-memory 200000000
    environment: *ray-environment
    deploy: {replicas: 2}
    depends_on: [head]
  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: swarm
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it to a password of your own}
    volumes: [postgres:/var/lib/postgresql/data]
    healthcheck: {test: pg_isready --host 127.0.0.1 --username swarm, interval: 5s, retries: 12}
  pushgateway:
    image: prom/pushgateway:v1.11.1
    restart: unless-stopped
    command: --persistence.file=/pushgateway/metrics
    volumes: [pushgateway:/pushgateway]
  prometheus:
    image: prom/prometheus:v3.5.0
    restart: unless-stopped
    # The fleet dashboard shows 30 days, and Prometheus would keep 15.
    command: --config.file=/etc/prometheus/prometheus.yml --storage.tsdb.path=/prometheus --storage.tsdb.retention.time=35d
    ports: [127.0.0.1:9090:9090]
    volumes:
      - ./prometheus:/etc/prometheus:ro
      - prometheus:/prometheus
  grafana:
    image: grafana/grafana:12.1.1
    restart: unless-stopped
    ports: [127.0.0.1:3300:3000]
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?set it to a password of your own}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana:/var/lib/grafana

volumes:
  runs:
  postgres:
  pushgateway:
  prometheus:
  grafana:
