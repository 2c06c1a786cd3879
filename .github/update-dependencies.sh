#!/usr/bin/env bash
# Takes the patch releases of the workspace's direct dependencies, or of those that are named as arguments.
# It never runs "go get -u": the newest kube-openapi, kustomize and gateway-api need a newer Go.
set -euo pipefail
cd "$(dirname "$0")/.."

# These build together only in certain releases, so a person moves them, all at once.
held='^(k8s\.io/|sigs\.k8s\.io/(controller-runtime|multicluster-runtime|e2e-framework|kustomize|gateway-api)|kubevirt\.io/|github\.com/cert-manager/)'
# The public CAs in the images, which have no releases.
roots=golang.org/x/crypto/x509roots/fallback

mapfile -t modules < <(go list -m -f '{{.Dir}}')
export GOWORK=off GOTOOLCHAIN=local

# requirements prints "PATH VERSION" for each line of a go.mod, and "// indirect" after those that are.
requirements() { sed -nE 's/^(\t|require )([^ ]+ v.*)/\2/p' "$1/go.mod"; }

pins() {
	for module in "${modules[@]}"; do
		grep '^go ' "$module/go.mod"
		requirements "$module" | cut -d' ' -f1,2 | grep -E "$held" || true
	done
}

# take updates one dependency in every module that has it, and fails if that moves a pin.
take() {
	local query=patch
	[ "$1" != "$roots" ] || query=latest
	for module in "${modules[@]}"; do
		if grep -qF -- "$1 v" "$module/go.mod"; then go -C "$module" get "$1@$query" || return; fi
	done
	for module in "${modules[@]}"; do go -C "$module" mod tidy || return; done
	[ "$(pins)" = "$pinned" ]
}

git diff --quiet || {
	echo "Commit or stage your changes first: an update that fails is undone with git restore." >&2
	exit 1
}
pinned=$(pins)
if [ $# = 0 ]; then
	mapfile -t direct < <(for module in "${modules[@]}"; do requirements "$module"; done |
		grep -v -e '// indirect' -e '^github.com/switchyard-operators/' | cut -d' ' -f1 | grep -vE "$held" | sort -u)
	set -- "${direct[@]}"
fi
for dependency; do
	if take "$dependency"; then
		git add --update
	else
		echo "::warning::$dependency stays: its update fails, needs a newer Go, or moves a held module"
		git restore .
	fi
done
