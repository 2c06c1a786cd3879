name: CI

on:
  push:
    branches: [main]
  pull_request:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          cache: false
      - name: Cache tools, modules and builds
        uses: actions/cache@v4
        with:
          path: ~/ci-cache
          key: ci-${{ hashFiles('**/go.sum', 'tests/toolbox/*.go') }}
          restore-keys: ci-
      - name: Lint, test and run the lab
        # git trusts a checkout of the user who called sudo.
        run: >-
          sudo env "PATH=$PATH" SWITCHYARD_CACHE="$HOME/ci-cache/tools" GOCACHE="$HOME/ci-cache/build"
          GOMODCACHE="$HOME/ci-cache/modules" make lint test e2e
      - name: Show the lab's logs
        if: failure()
        run: sudo find .lab/logs -name '*.log' -type f -exec tail -n 30 {} +
      - name: Let the cache be saved
        run: sudo chown -R "$USER" ~/ci-cache
