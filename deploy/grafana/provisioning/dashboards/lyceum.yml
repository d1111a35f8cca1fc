apiVersion: 1
providers:
  - { name: Lyceum, type: file, options: { path: /etc/grafana/dashboards } }
