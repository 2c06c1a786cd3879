SHELL := bash
.SHELLFLAGS := -euo pipefail -c
.DEFAULT_GOAL := help
# Two labs, or a lab beside a build, would only slow each other.
.NOTPARALLEL:

# One set of build flags keeps one build cache, wherever the checkout is. Only the race detector needs cgo.
export CGO_ENABLED := 0
export GOFLAGS := -buildvcs=false -trimpath
BUILD := go build -ldflags='-s -w'

# Property tests draw the same cases in every run. RAPID_SEED=0 draws new ones.
export RAPID_SEED ?= 1

export DIST ?= dist
export VERSION PLATFORMS RELEASE_URL REGISTRY WORKS PROFILES

OPERATORS := ovn vrouter
MODULES := internal/common internal/cli internal/dashboards $(OPERATORS:%=operators/%) tests
PACKAGES := $(MODULES:%=./%/...)
# Prints a folder that holds the tools named after it.
TOOLBOX := go run ./tests/cmd/toolbox
GENERATORS := controller-gen protogen protoc-gen-go protoc-gen-go-grpc
TEST_TOOLS := etcd kube-apiserver kubectl helm certmanager redis-server

.PHONY: help demo test e2e soak bench bench-lab lab-up lab-down build dist push lint generate check-generated env as-root bin/lab

help: ## List these commands
	@sed -nE 's/^([a-z0-9-]+):.*## (.*)/\1\t\2/p' Makefile | while IFS=$$'\t' read -r name text; do printf '  make %-10s %s\n' "$$name" "$$text"; done

demo: as-root bin/lab ## Start the lab, apply docs/examples and prove that both operators work (root)
	@bin/lab demo

# Go's cache of results would miss a change in docs/ or charts/, which lie outside the modules.
test: ## Run the unit, property and envtest suites with the race detector
	@command -v "$$(go env CC)" >/dev/null || { echo "The race detector needs a C compiler; installing gcc."; \
		apt-get update -qq && apt-get install -qq --yes --no-install-recommends gcc libc6-dev; }
	tools=$$($(TOOLBOX) $(TEST_TOOLS)); \
		KUBEBUILDER_ASSETS=$$tools CGO_ENABLED=1 go test -race -count=1 -timeout 20m $(PACKAGES)

e2e: as-root bin/lab ## Run the end-to-end suites on a new lab, and remove it (root)
	$(MAKE) --no-print-directory lab-down
	bin/lab up --bare
	go test -tags e2e -count=1 -timeout 45m -v ./tests/e2e/install
	$(MAKE) --no-print-directory demo
	tools=$$($(TOOLBOX) chainsaw); PATH="$$PWD/bin:$$PWD/.lab/bin:$$PATH" KUBECACHEDIR="$$PWD/.lab/state/home" \
		KUBECONFIG="$$PWD/.lab/management.kubeconfig" "$$tools/chainsaw" test tests/chainsaw --config tests/chainsaw/config.yaml \
		--cluster target="$$PWD/.lab/target.kubeconfig"
	go test -tags e2e -count=1 -timeout 50m -v ./tests/e2e
	go test -tags e2e -count=1 -timeout 15m -v ./tests/e2e/lifecycle
	$(MAKE) --no-print-directory lab-down

soak: as-root bin/lab ## Put both operators through the long faults, in a VM and on a new lab, and remove both (root)
	$(MAKE) --no-print-directory lab-down
	go test -tags e2e,soak -count=1 -timeout 45m -v ./tests/e2e/kernel
	$(MAKE) --no-print-directory demo
	go test -tags e2e,soak -count=1 -timeout 240m -v -run '^TestSoak' ./tests/e2e
	$(MAKE) --no-print-directory lab-down

bench: ## Measure the operators at fleet scale. Takes WORKS and PROFILES; see docs/performance.md
	$(BUILD) -o bin/ $(foreach name,$(OPERATORS),./operators/$(name)/cmd/$(name)-operator) ./tests/cmd/bench
	tools=$$($(TOOLBOX) etcd kube-apiserver kubectl); KUBEBUILDER_ASSETS=$$tools bin/bench --profiles="$$PROFILES" $$WORKS

bench-lab: demo ## Measure how long an OVNCentral takes to be Ready, on the lab (root)
	go test -tags e2e -timeout 30m -run '^$$' -bench CentralReady -benchtime 5x ./tests/e2e

lab-up: as-root bin/lab ## Start the lab, or bring a running one up to date with the checkout (root)
	@bin/lab up

lab-down: bin/lab ## End the lab and remove what is left of it (root)
	@bin/lab down

build: bin/lab ## Build the operators, the kubectl plugin and the lab into bin/
	$(BUILD) -o bin/ ./operators/ovn/cmd/... ./operators/vrouter/cmd/... ./internal/cli/cmd/...

dist: ## Build a release into dist/. Takes VERSION, PLATFORMS, RELEASE_URL and DIST; see docs/install.md
	@go run ./tests/cmd/dist build --dir="$$DIST" --version="$$VERSION" --platforms="$$PLATFORMS" --release-url="$$RELEASE_URL"

push: ## Publish the images and charts in dist/ to REGISTRY, with your Docker credentials
	@go run ./tests/cmd/dist push --dir="$$DIST" --registry="$$REGISTRY"

as-root:
	@[ "$$(id -u)" = 0 ] || { echo "The lab needs root. Run: sudo env \"PATH=\$$PATH\" make $(MAKECMDGOALS)"; exit 1; }

bin/lab:
	@command -v go >/dev/null || { echo "Go 1.26 or later must be on PATH. Under sudo, use: sudo env \"PATH=\$$PATH\" make $(MAKECMDGOALS)"; exit 1; }
	@[ -e $@ ] || echo "Building bin/lab, which takes minutes the first time"
	@$(BUILD) -o $@ ./tests/cmd/lab
	@[ -z "$${SUDO_UID-}" ] || [ "$$(id -u)" != 0 ] || chown "$$SUDO_UID:$$SUDO_GID" bin $@

# golangci-lint caches findings with their files' paths, and filters them by reading those files. So checkouts cannot share a cache.
lint: export GOLANGCI_LINT_CACHE = $(or $(SWITCHYARD_CACHE),$(HOME)/.cache/switchyard)/lint/$(firstword $(shell pwd -P | cksum))
lint: check-generated ## Run go vet, golangci-lint, shellcheck and actionlint, and check modules and generated files
	go vet -tags e2e,soak $(PACKAGES)
	for module in $(MODULES) tests/tools/*; do GOWORK=off go -C "$$module" mod tidy -diff; done
	for module in $(MODULES); do GOWORK=off go -C "$$module" build ./...; done
	tools=$$($(TOOLBOX) golangci-lint); "$$tools/golangci-lint" run --build-tags e2e,soak $(PACKAGES); \
		for tool in certmanager protogen; do (cd "tests/tools/$$tool"; GOWORK=off "$$tools/golangci-lint" run); done
	tools=$$($(TOOLBOX) shellcheck); git ls-files -z '*.sh' '*.bash' .ci/run | xargs -0 "$$tools/shellcheck" --external-sources --source-path=SCRIPTDIR
	tools=$$($(TOOLBOX) actionlint shellcheck); "$$tools/actionlint" -shellcheck "$$tools/shellcheck"

generate: ## Regenerate deep copies, CRDs, RBAC, webhooks, gRPC code and the charts' shared templates
	tools=$$($(TOOLBOX) $(GENERATORS)); PATH="$$tools:$$PATH" tests/generate.sh

check-generated:
	tools=$$($(TOOLBOX) $(GENERATORS)); PATH="$$tools:$$PATH" tests/generate.sh --check

env: ## Print the settings that a plain "go test" needs: eval "$(make -s env)"
	@tools=$$($(TOOLBOX) $(TEST_TOOLS)); printf 'export CGO_ENABLED=0 RAPID_SEED=$(RAPID_SEED) GOFLAGS=%q KUBEBUILDER_ASSETS=%q\n' "$$GOFLAGS" "$$tools"
