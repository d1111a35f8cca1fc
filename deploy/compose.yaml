# A lab on one machine: `docker compose up -d`. docs/deployment.md has the rest.
x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: local

x-lyceum: &lyceum
  <<: *confined
  image: lyceum:local
  build: ..

services:
  lyceum:
    <<: *lyceum
    environment:
      LYCEUM_INSECURE: "true" # The port is published on this machine's loopback alone.
    ports: ["127.0.0.1:50051:50051", "127.0.0.1:8050:8050"]
    volumes: ["data:/data"]
    stop_grace_period: 40s

  metrics-token:
    <<: *lyceum
    restart: "no"
    command: [make-secrets, metrics]
    network_mode: none
    volumes: ["data:/data:ro", "metrics-secret:/secrets/metrics"]
    depends_on:
      lyceum: { condition: service_healthy }

  grafana-password:
    <<: *lyceum
    restart: "no"
    command: [make-secrets, password, grafana]
    network_mode: none
    volumes: ["grafana-secret:/secrets/grafana"]

  prometheus:
    <<: *confined
    image: prom/prometheus:v2.53.3
    ports: ["127.0.0.1:9090:9090"]
    volumes:
      - ./prometheus/prometheus.yml:/etc/prometheus/prometheus.yml:ro
      - ./prometheus/alerts.yml:/etc/prometheus/alerts.yml:ro
      - metrics-secret:/secrets/metrics:ro
      - prometheus:/prometheus
    depends_on:
      metrics-token: { condition: service_completed_successfully }

  grafana:
    <<: *confined
    image: grafana/grafana:11.3.0
    environment:
      GF_SECURITY_ADMIN_PASSWORD__FILE: /secrets/grafana/password
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/grafana/dashboards/lyceum.json
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_ANALYTICS_CHECK_FOR_UPDATES: "false"
      GF_ANALYTICS_CHECK_FOR_PLUGIN_UPDATES: "false"
    ports: ["127.0.0.1:3000:3000"]
    tmpfs: [/tmp]
    volumes:
      - ./grafana/provisioning:/etc/grafana/provisioning:ro
      - ./grafana/dashboards:/etc/grafana/dashboards:ro
      - grafana-secret:/secrets/grafana:ro
      - grafana:/var/lib/grafana
    depends_on:
      grafana-password: { condition: service_completed_successfully }

volumes:
  data:
  prometheus:
  grafana:
  metrics-secret:
  grafana-secret:
