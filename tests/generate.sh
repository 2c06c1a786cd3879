#!/usr/bin/env bash
# Writes every generated file. With --check it writes nothing, and fails if one is stale, missing or left over.
# "make generate" runs it with the generators on PATH.
set -euo pipefail
cd "$(dirname "$0")/.."

fresh=$(mktemp -d)
trap 'rm -rf "$fresh"' EXIT
outputs=()
mode=${1-} stale=0

# Puts the outputs so far in place, or compares them.
settle() {
	for output in "${outputs[@]}"; do
		if [ "$mode" = --check ]; then
			diff -ru "$output" "$fresh/$output" || stale=1
		elif ! diff -rq "$output" "$fresh/$output" >/dev/null 2>&1; then
			rm -rf "$output"
			mkdir -p "$(dirname "$output")"
			cp -r "$fresh/$output" "$output"
		fi
	done
	outputs=()
}

deep_copies() { # package
	controller-gen object paths="./$1" output:object:dir="$fresh/$1"
	outputs+=("$1/zz_generated.deepcopy.go")
}

role() { # packages file
	controller-gen rbac:roleName=generated paths="./$1" output:rbac:stdout >"$fresh/$2"
}

access=charts/target-cluster-access/generated
mkdir -p "$fresh/$access"
outputs+=("$access")
deep_copies internal/common/api

for module in operators/*; do
	name=${module##*/}
	chart=charts/$name-operator
	for version in "$module"/api/*/; do
		deep_copies "${version%/}"
	done

	controller-gen crd webhook paths="./$module/api/..." paths="./$module/internal/webhook" \
		output:crd:dir="$fresh/$chart/generated/crds" output:webhook:dir="$fresh/$chart/generated/webhook"
	role "$module/internal/rbac/..." "$chart/generated/role.yaml"
	for scope in namespaced clusterwide; do
		[ ! -d "$module/internal/rbac/$scope" ] || role "$module/internal/rbac/$scope" "$access/$name-$scope.yaml"
	done

	mkdir -p "$fresh/$chart/templates/shared"
	for template in charts/shared/templates/*; do
		{
			echo "{{- /* Copied from $template by \"make generate\". DO NOT EDIT. */ -}}"
			cat "$template"
		} >"$fresh/$chart/templates/shared/${template##*/}"
	done
	{
		echo '# Joined from charts/shared/values by "make generate". DO NOT EDIT.'
		cat charts/shared/values/{common,"$name"}.yaml
	} >"$fresh/$chart/values.yaml"
	cp charts/shared/values.schema.json "$fresh/$chart"
	outputs+=("$chart"/{generated/{crds,webhook,role.yaml},templates/shared,values.yaml,values.schema.json})
done

# Go embeds only files of its own module, so the plugin has copies.
mkdir -p "$fresh"/internal/cli/{manifest,cluster}
cp -r "$fresh/charts/vrouter-operator/generated/crds" "$fresh/internal/cli/manifest/crds"
cp -r "$fresh/$access" "$fresh/internal/cli/cluster/roles"
outputs+=(internal/cli/manifest/crds internal/cli/cluster/roles)

(cd operators/vrouter && protogen "$fresh/operators/vrouter" internal/daemon/pb/*.proto)
for file in "$fresh"/operators/vrouter/internal/daemon/pb/*; do
	outputs+=("${file#"$fresh"/}")
done

settle

# These are made by programs that need the files above.
go run ./internal/dashboards/cmd/dashboards "$fresh/charts"
outputs+=(charts/{ovn,vrouter}-operator/generated/{alerts.yaml,dashboards})
mkdir -p "$fresh/docs/reference"
go build -trimpath -buildvcs=false -ldflags='-s -w' -o "$fresh/bin/" ./operators/{ovn,vrouter}/cmd/... ./internal/cli/cmd/...
go run ./tests/cmd/reference "$fresh/bin" "$fresh/docs/reference"
outputs+=(docs/reference)
settle

if [ "$stale" = 1 ]; then
	echo 'Generated files are out of date: run "make generate".' >&2
	exit 1
fi
