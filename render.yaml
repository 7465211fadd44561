# A blueprint for render.com. A free instance can have no disk, and would lose every game.
services:
  - type: web
    name: paperfleet
    runtime: docker
    plan: standard
    healthCheckPath: /health
    disk:
      name: games
      mountPath: /data
      sizeGB: 1
    envVars:
      - key: PAPERFLEET_URL
        fromService:
          type: web
          name: paperfleet
          envVarKey: RENDER_EXTERNAL_URL
      - key: PAPERFLEET_TRUST_PROXY
        value: 10.0.0.0/8
