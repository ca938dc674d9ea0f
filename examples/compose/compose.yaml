# Two replicas that share Valkey, behind nginx at http://localhost:8080.
name: tictactoe

x-replica: &replica
  build: ../..
  environment:
    TICTACTOE_STORE: redis://valkey:6379
    TICTACTOE_TRUSTED_PROXY: 172.30.0.10
  depends_on:
    valkey:
      condition: service_healthy
  read_only: true
  restart: unless-stopped

services:
  replica-1:
    <<: *replica
    networks: { default: { ipv4_address: 172.30.0.11 } }
  replica-2:
    <<: *replica
    networks: { default: { ipv4_address: 172.30.0.12 } }

  valkey:
    image: valkey/valkey:8-alpine
    # It syncs each change to disk before it replies, and never evicts a game to make room.
    command: valkey-server --appendonly yes --appendfsync always --maxmemory 256mb --maxmemory-policy noeviction
    volumes:
      - games:/data
    healthcheck:
      # Without -e it passes on any reply, even the error that says that data is still loading.
      test: ["CMD", "valkey-cli", "-e", "dbsize"]
      interval: 2s
      start_period: 5m
    restart: unless-stopped

  proxy:
    image: nginx:stable-alpine
    ports:
      - "8080:8080"
    volumes:
      - ./nginx.conf:/etc/nginx/nginx.conf:ro
    networks:
      default:
        ipv4_address: 172.30.0.10
    depends_on:
      replica-1:
        condition: service_healthy
      replica-2:
        condition: service_healthy
    restart: unless-stopped

# The proxy has a fixed address so that it alone is trusted, and the replicas because nginx looks
# their names up only once.
networks:
  default:
    ipam:
      config:
        - subnet: 172.30.0.0/24
          ip_range: 172.30.0.128/25

volumes:
  games:
