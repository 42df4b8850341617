# Two nodes behind a proxy, with Redis, Prometheus, Alertmanager and Grafana:
#   docker compose -f deploy/compose.yaml up --build
# The game is at http://localhost, and the dashboard at http://localhost:3000. With SITE set to a domain
# that leads to this machine, Caddy gets a certificate for it and serves HTTPS. Alerts are listed at
# http://localhost:9093, and are sent to ALERT_WEBHOOK if that is set to a URL.
name: lightsout

x-node: &node
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  environment:
    LIGHTSOUT_REDIS: redis://redis:6379
    LIGHTSOUT_METRICS_ADDR: ":9090"
    LIGHTSOUT_DRAIN: 5s
    # Only these services are on the nodes' network, whichever private range it is given.
    LIGHTSOUT_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    # To invite phones from a page at localhost, set this to http://THIS-MACHINE'S-ADDRESS.
    LIGHTSOUT_LOCAL_URL: ${LIGHTSOUT_LOCAL_URL:-none}
    LIGHTSOUT_OPERATOR_TOKEN: ${LIGHTSOUT_OPERATOR_TOKEN:-}
  networks: [nodes, store]
  depends_on:
    redis:
      condition: service_healthy
  # The drain, and the 10 s that a shutdown may take after it.
  stop_grace_period: 20s
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 65536
  restart: unless-stopped

services:
  proxy:
    image: caddy:2
    ports: ["80:80", "443:443"]
    environment:
      SITE: ${SITE:-:80}
      NODES: node1:8080 node2:8080
    volumes:
      - ./proxy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [default, nodes]
    restart: unless-stopped

  node1: *node
  node2: *node

  redis:
    image: redis:7
    command: [redis-server, /etc/redis/redis.conf]
    volumes:
      - ./kubernetes/redis.conf:/etc/redis/redis.conf:ro
      - redis:/data
    networks: [store]
    healthcheck:
      test: [CMD-SHELL, redis-cli ping | grep -q PONG]
      interval: 2s
      retries: 60
    restart: unless-stopped

  prometheus:
    image: prom/prometheus:v3.5.0
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./monitoring/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./monitoring/alerts.yml:/etc/prometheus/alerts.yml:ro
      - prometheus:/prometheus
    networks: [default, nodes]
    restart: unless-stopped

  alertmanager:
    image: prom/alertmanager:v0.28.1
    ports: ["127.0.0.1:9093:9093"]
    configs:
      - { source: alertmanager, target: /etc/alertmanager/alertmanager.yml }
    restart: unless-stopped

  grafana:
    image: grafana/grafana:12.1.0
    ports: ["127.0.0.1:3000:3000"]
    environment:
      GF_AUTH_ANONYMOUS_ENABLED: "true"
      GF_SECURITY_DISABLE_INITIAL_ADMIN_CREATION: "true"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboard.json
    volumes:
      - ./monitoring/grafana-datasource.yml:/etc/grafana/provisioning/datasources/prometheus.yml:ro
      - ./monitoring/dashboard.json:/etc/grafana/dashboard.json:ro
    restart: unless-stopped

configs:
  alertmanager:
    content: |
      route: { receiver: operator, group_by: [alertname] }
      receivers:
        - name: operator
          webhook_configs: [${ALERT_WEBHOOK:+url: "$ALERT_WEBHOOK"}]

networks:
  nodes:
    internal: true
  store:
    internal: true

volumes:
  certificates:
  prometheus:
  redis:
