# Untried: this has never been run. It takes its two settings from a file named .env; see docs/hosting.md.
services:
  app:
    build: .
    init: true
    restart: unless-stopped
    environment:
      WYRDLEDGER_URL: ${WYRDLEDGER_URL:-http://localhost:8000}
      DATABASE_URL: postgres://wyrdledger@database/wyrdledger
      PGPASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:8000:8000 # for a proxy on this machine, and nobody else
    volumes:
      - data:/data
    depends_on:
      database:
        condition: service_healthy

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
  data:
  database:
