# Set POSTGRES_PASSWORD, and LOCATIVE_URL if a proxy stands in front: see docs/deployment.md.

x-locative: &locative
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://locative@postgres:5432/locative
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?Choose a database password and put it in .env}
    REDIS_URL: redis://redis:6379/0
    LOCATIVE_URL: ${LOCATIVE_URL:-http://127.0.0.1:8000}
  volumes:
    - files:/data
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

x-health: &health
  interval: 30s
  timeout: 20s
  retries: 3
  start_period: 60s

services:
  web:
    <<: *locative
    command: [locative, serve, --host, 0.0.0.0, --port, "8000", --no-sweep]
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      <<: *health
      test: [CMD, locative, health, web, --port, "8000"]

  worker:
    <<: *locative
    command: [locative, worker]
    healthcheck:
      <<: *health
      test: [CMD, locative, health, worker]

  sweep:
    <<: *locative
    command: [locative, sweep]
    healthcheck:
      <<: *health
      test: [CMD, locative, health, sweep]

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: locative
      POSTGRES_PASSWORD: *password
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      <<: *health
      interval: 5s
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, locative]

  # No volume: Redis only carries nudges, and the sweep sends again any that are lost.
  redis:
    image: redis:7
    restart: unless-stopped
    user: redis
    command: [redis-server, --save, ""]
    healthcheck:
      <<: *health
      test: [CMD, redis-cli, ping]

volumes:
  database:
  files:
