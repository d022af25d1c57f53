version: "2"
linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - nolintlint
    - revive
    - testifylint
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    gocognit:
      min-complexity: 35
    nolintlint:
      require-explanation: true
      require-specific: true
    # Imports run one way: handlers → formats, render → wire → engine/* → engine.
    depguard:
      rules:
        engines:
          files: ["**/internal/engine/**", "!$test", "!**/tsptest/**"]
          list-mode: strict
          allow: [$gostd, gridwright/internal/engine, gridwright/internal/limits]
        engines-do-no-io:
          files: ["**/internal/engine/**"]
          deny:
            - { pkg: net/http, desc: engines know nothing of HTTP }
            - { pkg: encoding/json, desc: engines know nothing of JSON }
            - { pkg: log, desc: engines report through the budget }
        engine-root:
          files: ["**/internal/engine/*.go"]
          deny:
            - { pkg: gridwright/internal/engine/, desc: engine imports none of its children }
        pool:
          files: ["**/internal/pool/**", "!$test"]
          list-mode: strict
          allow: [$gostd, gridwright/internal/engine$]
        wire:
          files: ["**/internal/wire/**"]
          deny:
            - { pkg: gridwright/internal/formats, desc: formats imports wire }
            - { pkg: gridwright/internal/render, desc: render imports wire }
        below-handlers:
          files: ["**/internal/wire/**", "**/internal/formats/**", "**/internal/render/**"]
          deny:
            - { pkg: gridwright/internal/handlers, desc: handlers is the top layer }
            - { pkg: gridwright/internal/pool, desc: only handlers submits jobs }
            - { pkg: gridwright/internal/metrics, desc: only handlers records metrics }
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
run:
  allow-serial-runners: true
