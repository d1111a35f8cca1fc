# Opens the lab to the campus over TLS, with tls/chain.pem and tls/key.pem:
#   docker compose -f compose.yaml -f compose.tls.yaml up -d
services:
  lyceum:
    environment:
      LYCEUM_INSECURE: "false"
      LYCEUM_TLS_CERT: /tls/chain.pem
      LYCEUM_TLS_KEY: /tls/key.pem
      LYCEUM_PUBLIC_URL: https://0.0.0.0:8443 # A client puts in the name that it used.
    ports: ["443:50051", "8443:8050"]
    volumes: ["./tls:/tls:ro"]

  prometheus:
    volumes: ["./prometheus/prometheus.tls.yml:/etc/prometheus/prometheus.yml:ro"]
