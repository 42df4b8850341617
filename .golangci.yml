version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - sloglint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import rules of docs/architecture.md. Tests may reach further.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/room/board/*.go", "**/protocol/*.go", "**/web/*.go", "!$test"]
          deny:
            - pkg: github.com/lightsout/lightsout
              desc: room/board, protocol and web import nothing of ours
        client:
          list-mode: lax
          files: ["**/protocol/client/*.go", "!$test"]
          allow:
            - github.com/lightsout/lightsout/protocol
            - github.com/lightsout/lightsout/room/board
          deny:
            - pkg: github.com/lightsout/lightsout
              desc: the client imports only protocol and room/board
        room:
          list-mode: strict
          files: ["**/room/*.go", "!$test"]
          # No clock, random source, goroutine or I/O: the room is a pure state machine.
          allow:
            - cmp
            - crypto/sha256
            - encoding
            - errors
            - fmt
            - iter
            - math$
            - math/bits
            - slices
            - strconv
            - github.com/lightsout/lightsout/protocol$
            - github.com/lightsout/lightsout/room
        internal:
          list-mode: lax
          files: ["**/server/internal/**/*.go", "!**/server/internal/edge/pages/*.go", "!$test"]
          deny:
            - pkg: github.com/lightsout/lightsout/server$
              desc: only package server wires the parts together
            - pkg: github.com/lightsout/lightsout/web
              desc: only the pages serve the browser client
        backends:
          list-mode: lax
          files: ["**/server/internal/**/*.go", "!**/server/internal/store/**/*.go", "!**/server/internal/test/redistest/*.go", "!$test"]
          deny:
            - pkg: go.etcd.io/bbolt
              desc: go through store.Store
            - pkg: github.com/redis/go-redis
              desc: go through store.Store
  exclusions:
    presets: [std-error-handling]
    paths: [web/node_modules]

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/lightsout/lightsout]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  build-tags: [slow]
  allow-parallel-runners: true
