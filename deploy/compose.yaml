# Two replicas behind a proxy, on PostgreSQL. docs/install.md has the steps.
name: areaway

x-replica: &replica
  # Built from the Dockerfile, and never fetched from a registry.
  image: areaway
  pull_policy: never
  restart: unless-stopped
  depends_on:
    postgres:
      condition: service_healthy
  environment:
    AREAWAY_PUBLIC_URL: ${PUBLIC_URL:?set it in deploy/.env}
    AREAWAY_DATABASE_URL: postgres://areaway:${DATABASE_PASSWORD:?}@postgres/areaway?sslmode=disable
    AREAWAY_MASTER_KEY: ${MASTER_KEY:?set it in deploy/.env}
    AREAWAY_PREVIOUS_MASTER_KEY: ${PREVIOUS_MASTER_KEY:-}
    AREAWAY_ISSUER: ${ISSUER:-}
    # The proxy is on this network, and says who each visitor is.
    AREAWAY_HTTP__TRUSTED_PROXIES: ${SUBNET:-172.30.57.0/24}
    # A replica keeps nothing, so the bucket and the mail server are required.
    AREAWAY_DATA_DIR: /tmp/areaway
    AREAWAY_FILES__S3__BUCKET: ${S3_BUCKET:?}
    AREAWAY_FILES__S3__CREDENTIALS: ${S3_CREDENTIALS:-}
    AREAWAY_FILES__S3__ACCESS_KEY_ID: ${S3_ACCESS_KEY_ID:-}
    AREAWAY_FILES__S3__SECRET_ACCESS_KEY: ${S3_SECRET_ACCESS_KEY:-}
    AREAWAY_FILES__S3__REGION: ${S3_REGION:-}
    AREAWAY_FILES__S3__ENDPOINT: ${S3_ENDPOINT:-}
    AREAWAY_MAIL__HOST: ${MAIL_HOST:?}
    AREAWAY_MAIL__PORT: ${MAIL_PORT:-}
    AREAWAY_MAIL__FROM: ${MAIL_FROM:?}
    AREAWAY_MAIL__USERNAME: ${MAIL_USERNAME:-}
    AREAWAY_MAIL__PASSWORD: ${MAIL_PASSWORD:-}
    AREAWAY_MAIL__OAUTH__TOKEN_URL: ${MAIL_TOKEN_URL:-}
    AREAWAY_MAIL__OAUTH__CLIENT_ID: ${MAIL_CLIENT_ID:-}
    AREAWAY_MAIL__OAUTH__CLIENT_SECRET: ${MAIL_CLIENT_SECRET:-}
    AREAWAY_MAIL__OAUTH__SCOPE: ${MAIL_SCOPE:-}
    AREAWAY_MAIL__OAUTH__REFRESH_TOKEN: ${MAIL_REFRESH_TOKEN:-}
    # Not published: only other containers on this network can scrape it.
    AREAWAY_METRICS_LISTEN: 0.0.0.0:9464
    AREAWAY_OTLP_ENDPOINT: ${OTLP_ENDPOINT:-}
  read_only: true
  # Uploads pass through it on their way to the bucket.
  tmpfs:
    - /tmp
  cap_drop:
    - ALL
  security_opt:
    - no-new-privileges:true
  # Longer than `http.drain_seconds` and the sending of the last spans.
  stop_grace_period: 35s

services:
  areaway-1: *replica
  areaway-2: *replica

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      PUBLIC_URL: ${PUBLIC_URL:?}
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_PASSWORD: ${DATABASE_ADMIN_PASSWORD:?}
      DATABASE_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - ./init.sql:/docker-entrypoint-initdb.d/init.sql:ro
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, on which the server listens only once init.sql has run.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      start_period: 60s

networks:
  default:
    ipam:
      config:
        - subnet: ${SUBNET:-172.30.57.0/24}

volumes:
  certificates:
  database:
