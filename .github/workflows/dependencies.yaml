# Proposes patch releases of the Go dependencies in one pull request. Dependabot cannot keep a workspace's modules in step.
name: Dependencies

on:
  schedule:
    - cron: "17 4 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency: dependencies

jobs:
  update:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    permissions:
      actions: write
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-go@v6
        with:
          go-version: "1.26"
          check-latest: true
          cache: false
      - name: Update
        run: .github/update-dependencies.sh
      - name: Open a pull request
        env:
          GH_TOKEN: ${{ github.token }}
          BRANCH: update-dependencies
        run: |
          git diff --quiet HEAD && exit
          gh auth setup-git
          git -c user.name='github-actions[bot]' -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --all --message "Take patch releases of the Go dependencies"
          git push --force origin "HEAD:refs/heads/$BRANCH"
          [ -n "$(gh pr list --head "$BRANCH" --json number --jq '.[].number')" ] ||
            gh pr create --head "$BRANCH" --title "Take patch releases of the Go dependencies" \
              --body "From .github/update-dependencies.sh. If CI finds generated files stale, run make generate."
          # What this token pushes starts no workflow by itself.
          gh workflow run ci.yaml --ref "$BRANCH"
