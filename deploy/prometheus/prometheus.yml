global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: lyceum
    authorization: { credentials_file: /secrets/metrics/token }
    static_configs:
      - targets: ["lyceum:8050"]

  # There are none without the cluster's overlay.
  - job_name: lyceum-worker
    authorization: { credentials_file: /secrets/metrics/token }
    dns_sd_configs:
      - { names: [worker], type: A, port: 8050 }
