version: "2"

run:
  tests: true
  allow-parallel-runners: true

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - durationcheck
    - errorlint
    - gocritic
    - misspell
    - modernize
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting

  settings:
    # Imports point one way: cmd/bot → platforms → bot → ai, render, storage → game.
    # Tests may import more.
    depguard:
      rules:
        game:
          files: ["${base-path}/game/**", "!$test"]
          list-mode: lax
          allow: [gomokubot/game, gomokubot/internal/plaintext]
          deny:
            - { pkg: gomokubot, desc: game is the lowest layer }
            - { pkg: os, desc: game does no I/O }
            - { pkg: net, desc: game does no I/O }
            - { pkg: log, desc: game does no I/O }
        ai:
          files: ["${base-path}/ai/**", "!$test"]
          list-mode: lax
          allow: [gomokubot/ai, gomokubot/game, gomokubot/internal/plaintext]
          deny:
            - { pkg: gomokubot, desc: ai builds on game alone }
        render:
          files: ["${base-path}/render/**", "!$test"]
          list-mode: lax
          allow: [gomokubot/render, gomokubot/game]
          deny:
            - { pkg: gomokubot, desc: render builds on game alone }
        storage:
          files: ["${base-path}/storage/**", "!$test"]
          list-mode: lax
          allow: [gomokubot/storage, gomokubot/game]
          deny:
            - { pkg: gomokubot, desc: storage builds on game alone }
        platforms:
          files: ["${base-path}/bot/*/**", "!${base-path}/bot/internal/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: gomokubot/ai, desc: a platform translates and delivers; bot does the rest }
            - { pkg: gomokubot/storage, desc: a platform translates and delivers; bot does the rest }
        features:
          files: ["${base-path}/bot/*/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: gomokubot/bot/internal/feature, desc: only bot imports the features; no feature imports another }
        below-features:
          files: ["${base-path}/bot/internal/{chat,delivery,fair,jobs,remote,service,subject,text,view,work}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: gomokubot/bot/internal/command, desc: these know nothing of requests }
        below-service:
          files: ["${base-path}/bot/internal/{chat,delivery,fair,jobs,remote,subject,text,view,work}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: gomokubot/bot/internal/service, desc: jobs and delivery serve any kind of subject }
        wiring:
          files: [$all, "!${base-path}/cmd/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: gomokubot/bot/discord$, desc: only cmd/bot knows the platforms }
            - { pkg: gomokubot/bot/telegram$, desc: only cmd/bot knows the platforms }
            - { pkg: gomokubot/bot/web$, desc: only cmd/bot knows the platforms }
            - { pkg: gomokubot/bot/terminal$, desc: only cmd/bot knows the platforms }
        discordgo:
          files: [$all, "!${base-path}/bot/discord/internal/{gateway,rest}/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/bwmarrin/discordgo, desc: only Discord's gateway and rest import discordgo }
        go-telegram:
          files: [$all, "!${base-path}/bot/telegram/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/go-telegram/bot, desc: only bot/telegram imports go-telegram/bot }
        gg:
          files: [$all, "!${base-path}/render/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/fogleman/gg, desc: only render imports gg }
        bbolt:
          files: [$all, "!${base-path}/storage/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: go.etcd.io/bbolt, desc: only storage imports bbolt }
        pgx:
          files: [$all, "!${base-path}/storage/**", "!${base-path}/internal/standin/postgres/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/jackc/pgx, desc: only storage imports pgx }
    nolintlint:
      require-explanation: true
      require-specific: true
    # revive runs its default rules, which ask for a comment on every package and exported name.

  exclusions:
    rules:
      - linters: [errcheck]
        text: 'Error return value of `(fmt\.Fprint(f|ln)?|.*\.Close)` is not checked'
      - linters: [staticcheck]
        path: ai/coach/review\.go
        text: 'SA1019: .*Pool is deprecated' # the release's ReviewOptions.Pool keeps working

formatters:
  enable: [gofmt]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
