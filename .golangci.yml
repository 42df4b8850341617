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
    - lll
    - misspell
    - nilerr
    - nolintlint
    - revive
    - sloglint
    - unconvert
    - usestdlibvars
    - wastedassign
  settings:
    lll:
      line-length: 140
      tab-width: 4
    nolintlint:
      require-explanation: true
      require-specific: true
    # The import rules of docs/developing/architecture.md. Tests may reach further.
    depguard:
      rules:
        leaves:
          list-mode: lax
          files: ["**/room/board/**.go", "**/protocol/*.go", "**/web/*.go", "!$test"]
          allow: [github.com/lightsout/lightsout/room/board/textform]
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
          files: ["**/room/*.go", "**/room/internal/**.go", "**/room/run/*.go", "!$test"]
          # No clock, random source, goroutine or I/O: the room is a pure state machine.
          allow:
            - cmp
            - crypto/sha256
            - crypto/subtle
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
        modes:
          list-mode: lax
          files: ["**/room/internal/**.go", "!$test"]
          deny:
            - pkg: github.com/lightsout/lightsout/room/internal/coop
              desc: only the room knows the modes
            - pkg: github.com/lightsout/lightsout/room/internal/race
              desc: only the room knows the modes
            - pkg: github.com/lightsout/lightsout/room/internal/event
              desc: only the room knows the modes
        below-edge:
          list-mode: lax
          files: ["**/server/internal/**.go", "!**/server/internal/edge/**.go", "!$test"]
          deny:
            - pkg: github.com/lightsout/lightsout/server/internal/edge
              desc: edge imports compete, play and store, and never the other way
            - pkg: github.com/lightsout/lightsout/server/internal/migrate$
              desc: only package server migrates
        below-compete:
          list-mode: lax
          files: ["**/server/internal/play/**.go", "**/server/internal/store/**.go", "!$test"]
          deny:
            - pkg: github.com/lightsout/lightsout/server/internal/compete
              desc: compete imports play and store, and never the other way
        below-play:
          list-mode: lax
          files: ["**/server/internal/store/**.go", "!$test"]
          deny:
            - pkg: github.com/lightsout/lightsout/server/internal/play
              desc: play imports store, and never the other way
        old-formats:
          list-mode: lax
          files: ["**/*.go", "!**/server/internal/migrate/**.go", "!$test"]
          deny:
            - pkg: github.com/lightsout/lightsout/server/internal/migrate/
              desc: only the migration knows an older format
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
            - pkg: github.com/ncruces/go-sqlite3
              desc: go through store.Store
            - pkg: github.com/redis/go-redis
              desc: go through store.Store
  exclusions:
    presets: [std-error-handling]
    paths: [web/node_modules]
    rules:
      # A struct tag cannot be broken into lines.
      - linters: [lll]
        source: 'help:"'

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
