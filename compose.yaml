# A server with HTTPS. Put DOMAIN=games.example.org in .env, and run: docker compose up -d
name: paperfleet

services:
  paperfleet:
    build: .
    restart: unless-stopped
    init: true
    env_file:
      - path: .env # may also hold the mail settings
        required: false
    environment:
      PAPERFLEET_URL: https://${DOMAIN:?Put DOMAIN=games.example.org in a file named .env}
      # Docker's own networks. No port is published, so only Caddy can connect.
      PAPERFLEET_TRUST_PROXY: 10.0.0.0/8 172.16.0.0/12 192.168.0.0/16
    volumes:
      - games:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    depends_on:
      - paperfleet
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  games:
  certificates:
