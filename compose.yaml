# Untried: this has never been run. Its settings are in one file named .env; see docs/public-site.md.
services:
  app:
    build: .
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      WYRDLEDGER_URL: ${WYRDLEDGER_URL:-http://localhost:8000}
      WYRDLEDGER_DATA: /data
      DATABASE_URL: postgres://wyrdledger@database/wyrdledger
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:8000:8000 # for a proxy on this machine, and nobody else
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

  caddy:
    image: caddy:2
    profiles: [https] # a site that has a proxy of its own keeps ports 80 and 443
    restart: unless-stopped
    environment:
      WYRDLEDGER_NAME: ${WYRDLEDGER_URL:-}
      WYRDLEDGER_SERVER: app:8000
    ports:
      - 80:80
      - 443:443
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wyrdledger
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, wyrdledger]
      interval: 5s
      start_period: 60s

volumes:
  certificates:
  data:
  database:
