# Adds PostgreSQL and worker nodes:
#   docker compose -f compose.yaml -f compose.cluster.yaml up -d --scale worker=3
x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  restart: unless-stopped
  logging:
    driver: local

x-store: &store
  LYCEUM_DATABASE: postgresql://lyceum@postgres/lyceum
  PGPASSFILE: /secrets/postgres/pgpass

services:
  lyceum:
    environment:
      <<: *store
      LYCEUM_NO_JOBS: "true"
    volumes: ["postgres-secret:/secrets/postgres:ro"]
    depends_on:
      postgres: { condition: service_healthy }

  worker:
    <<: *confined
    image: lyceum:local
    build: ..
    environment:
      <<: *store
      LYCEUM_INSECURE: "true" # No port is published.
    cpus: 2
    mem_limit: 6g
    tmpfs: ["/data:uid=10001,gid=10001,mode=0700"]
    volumes: ["postgres-secret:/secrets/postgres:ro"]
    stop_grace_period: 40s
    # The first server of a store writes the admin's token, and that must be the one with a volume.
    depends_on:
      lyceum: { condition: service_healthy }

  postgres-password:
    <<: *confined
    restart: "no"
    image: lyceum:local
    build: ..
    command: [make-secrets, password, postgres]
    network_mode: none
    volumes: ["postgres-secret:/secrets/postgres"]

  postgres:
    <<: *confined
    image: postgres:16-bookworm
    user: postgres
    command: [postgres, -c, max_connections=400]
    environment:
      POSTGRES_USER: lyceum
      POSTGRES_PASSWORD_FILE: /secrets/postgres/password
    tmpfs: [/tmp, "/var/run/postgresql:mode=1777"]
    volumes: ["postgres:/var/lib/postgresql/data", "postgres-secret:/secrets/postgres:ro"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, lyceum]
      interval: 3s
      start_period: 60s
    depends_on:
      postgres-password: { condition: service_completed_successfully }

volumes:
  postgres:
  postgres-secret:
