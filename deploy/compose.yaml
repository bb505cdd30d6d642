# docs/hosts/compose.md says how to use this. The settings go in .env, beside it.

# With a fixed name, a newer version in another folder finds the same volumes.
name: gomoku

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

services:
  bot:
    <<: *service
    build: ..
    image: gomoku-bot
    pull_policy: build
    env_file: .env
    environment:
      # Caddy reaches this port. It is not published.
      GOMOKU_WEB_LISTEN: 0.0.0.0:8516
    volumes:
      - data:/data
    healthcheck:
      test: [CMD, /gomoku-bot, health]
      interval: 30s
      timeout: 10s
      start_period: 1m
    stop_grace_period: 20s
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    depends_on:
      postgres:
        condition: service_healthy
        required: false

  postgres:
    <<: *service
    profiles: [postgres]
    image: postgres:17
    environment:
      POSTGRES_USER: gomoku
      POSTGRES_PASSWORD: ${PGPASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets the database up listens only on its socket.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gomoku]
      interval: 5s
      start_period: 1m

  caddy:
    <<: *service
    profiles: [page]
    image: caddy:2
    environment:
      GOMOKU_WEB_URL: ${GOMOKU_WEB_URL:-}
    command:
      - sh
      - -c
      - |
        url=$${GOMOKU_WEB_URL:?set it in .env to the page address}
        exec caddy reverse-proxy --from "$${url%/}" --to bot:8516
    ports: ["80:80", "443:443"]
    volumes:
      - certificates:/data

volumes:
  data:
  postgres:
  certificates:
