x-server: &server
  build: .
  restart: unless-stopped
  volumes:
    - replays:/app/replays

x-environment: &environment
  REPLAY_DIR: /app/replays

x-member: &member
  <<: *server
  profiles: [cluster]
  depends_on:
    redis:
      condition: service_healthy

services:
  # It has no profile, so it also starts beside the cluster. It is no part of it, and keeps a port of its own.
  server:
    <<: *server
    ports: ["127.0.0.1:2567:2567"]
    environment: *environment

  member-1:
    <<: *member
    ports: ["127.0.0.1:2568:2567"]
    environment:
      <<: *environment
      REDIS_URL: redis://redis:6379
      PUBLIC_ADDRESS: 127.0.0.1:2568

  member-2:
    <<: *member
    ports: ["127.0.0.1:2569:2567"]
    environment:
      <<: *environment
      REDIS_URL: redis://redis:6379
      PUBLIC_ADDRESS: 127.0.0.1:2569

  redis:
    image: redis:7-alpine
    profiles: [cluster]
    restart: unless-stopped
    # It lists only live rooms, so nothing in it is worth keeping.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 2s
      retries: 15

volumes:
  replays:
