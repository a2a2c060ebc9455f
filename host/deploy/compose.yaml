# A host with PostgreSQL. Put POSTGRES_PASSWORD and PARLOR_PUBLIC_URL into a file `.env` beside this one.
name: parlor

services:
  host:
    build:
      context: ../..
      dockerfile: host/deploy/Containerfile
    command: [serve, --config, /etc/parlor.toml]
    environment:
      PARLOR_DATABASE: postgres://parlor@database/parlor?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      PARLOR_PUBLIC_URL: ${PARLOR_PUBLIC_URL:?give the address that players use, such as https://parlor.example.org}
    ports:
      - ${PARLOR_PORT:-7420}:7420
    volumes:
      - data:/var/lib/parlor
      - ./compose.toml:/etc/parlor.toml:ro
    depends_on:
      database:
        condition: service_healthy
    restart: unless-stopped

  database:
    image: docker.io/library/postgres:17
    environment:
      POSTGRES_USER: parlor
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, since the server that sets the database up has only a socket file.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, parlor]
      interval: 2s
      retries: 30
    restart: unless-stopped

volumes:
  data:
  database:
