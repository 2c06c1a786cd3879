version: "2"
run:
  relative-path-mode: cfg
  allow-parallel-runners: true
linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - forcetypeassert
    - gocritic
    - misspell
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    nolintlint:
      require-explanation: true
      require-specific: true
    depguard:
      rules:
        common-imports-no-operator:
          files: ["**/internal/common/**"]
          deny:
            - pkg: github.com/switchyard-operators/switchyard/operators
        ovn-stands-alone:
          files: ["**/operators/ovn/**"]
          deny:
            - pkg: github.com/switchyard-operators/switchyard/operators/vrouter
        vrouter-stands-alone:
          files: ["**/operators/vrouter/**"]
          deny:
            - pkg: github.com/switchyard-operators/switchyard/operators/ovn
        plugin-sees-only-what-is-public:
          files: ["**/internal/cli/**", "!$test"]
          deny:
            - pkg: github.com/switchyard-operators/switchyard/internal/common/testenv
            - pkg: github.com/switchyard-operators/switchyard/tests
        controllers-stand-alone:
          files: ["**/internal/central/**", "**/internal/chassis/**", "**/internal/controller/*/**", "!$test"]
          deny:
            - pkg: github.com/switchyard-operators/switchyard/operators/ovn/internal/central
            - pkg: github.com/switchyard-operators/switchyard/operators/ovn/internal/chassis
            - pkg: github.com/switchyard-operators/switchyard/operators/vrouter/internal/controller/
            - pkg: github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/kubevirt
              desc: only the operator's wiring picks a provider
        pure-packages-have-no-client:
          files:
            - "**/api/**"
            - "**/internal/specs/**"
            - "**/internal/nodes/**"
            - "**/internal/raft/**"
            - "**/internal/upgrade/**"
            - "**/internal/rollout/**"
            - "**/internal/common/rollout/**"
            - "**/internal/common/workload/**"
            - "**/internal/template/**"
            - "**/internal/backup/**"
            - "**/internal/apply/**"
            - "**/internal/vyos/**"
            - "**/operators/vrouter/render/**"
            - "!$test"
          deny:
            - pkg: sigs.k8s.io/controller-runtime/pkg/client
            - pkg: k8s.io/client-go
            - pkg: net/http
        agent-stays-small:
          files:
            - "**/cmd/vrouter-agent/**"
            - "**/internal/daemon/agent/**"
            - "**/internal/daemon/pb/**"
            - "**/internal/vyos/**"
            - "**/operators/vrouter/agentconfig/**"
            - "**/operators/vrouter/identity/**"
            - "!$test"
          list-mode: lax
          allow: [github.com/switchyard-operators/switchyard/internal/common/version]
          deny:
            - pkg: k8s.io
            - pkg: sigs.k8s.io
            - pkg: github.com/switchyard-operators/switchyard/internal/common
            - pkg: github.com/switchyard-operators/switchyard/operators/vrouter/api
        only-the-store-knows-redis:
          files: ["!**/internal/daemon/store/**", "!$test"]
          deny:
            - pkg: github.com/redis
        test-support-stays-in-tests:
          files: ["**/operators/**", "**/internal/common/**", "!**/testenv/**", "!**/*test/**", "!$test"]
          deny:
            - pkg: github.com/switchyard-operators/switchyard/internal/common/testenv
            - pkg: github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest
            - pkg: github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest
  exclusions:
    presets: [std-error-handling]
    rules:
      - path: _test\.go
        linters: [forcetypeassert]
formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/switchyard-operators/switchyard]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
