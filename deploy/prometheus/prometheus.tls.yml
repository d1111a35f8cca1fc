global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: lyceum
    scheme: https
    # The certificate has the name that the campus uses, and not this one.
    tls_config: { insecure_skip_verify: true }
    authorization: { credentials_file: /secrets/metrics/token }
    static_configs:
      - targets: ["lyceum:8050"]

  # There are none without the cluster's overlay.
  - job_name: lyceum-worker
    authorization: { credentials_file: /secrets/metrics/token }
    dns_sd_configs:
      - { names: [worker], type: A, port: 8050 }
