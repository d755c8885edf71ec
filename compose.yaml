# A PostgreSQL for --db. See "Your own server" in docs/running.md.
services:
  warehouse:
    image: postgres:18
    command: postgres -c shared_buffers=512MB -c max_wal_size=4GB
    environment:
      POSTGRES_DB: dvdw
      POSTGRES_USER: dvdw
      POSTGRES_PASSWORD: ${DVDW_PASSWORD:?Set DVDW_PASSWORD to a password of your choice}
    ports:
      - "127.0.0.1:5432:5432"
    # Parallel joins share their hash tables here, and Docker's default is 64 MB.
    shm_size: 1gb
    volumes:
      - warehouse:/var/lib/postgresql
    healthcheck:
      test: pg_isready -h 127.0.0.1 -U dvdw
      interval: 2s
      retries: 30

volumes:
  warehouse:
