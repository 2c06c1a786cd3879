package render_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

func (f fixture) first(t *testing.T) render.Result {
	t.Helper()
	results, err := render.Binding(f.binding, f.sources)
	testenv.Must(t, err)
	return results[0]
}

func TestTargets(t *testing.T) {
	f := newFixture(v1.VRouterTemplateSpec{}, v1.VRouterTemplateSpec{})
	edge := map[string]string{"role": "edge"}
	for _, name := range []string{"z", "b", "m", "leaving"} {
		f.sources.Targets[name] = &v1.VRouterTarget{ObjectMeta: metav1.ObjectMeta{Name: name, Labels: edge}}
	}
	f.sources.Targets["leaving"].DeletionTimestamp = new(metav1.Now())
	f.binding.Spec.TargetRefs = []v1.NameRef{{Name: "m"}, {Name: "missing"}, {Name: "m"}}
	for want, selector := range map[string]*metav1.LabelSelector{
		"m missing":       nil,
		"m missing b z":   {MatchLabels: edge},
		"m missing a b z": {MatchExpressions: []metav1.LabelSelectorRequirement{{Key: "unmanaged", Operator: metav1.LabelSelectorOpDoesNotExist}}},
		"":                {},
	} {
		f.binding.Spec.TargetSelector = selector
		if got, err := render.Targets(f.binding, f.sources); strings.Join(got, " ") != want || (err != nil) != (want == "") {
			t.Errorf("got %q and %v, want %q", got, err, want)
		}
	}
}

func TestOptionsChecksAndSecretsAreHandedOn(t *testing.T) {
	f := newFixture(v1.VRouterTemplateSpec{
		Config: `password {{ secret "login" "hash" | quote }}`,
		Checks: "# the uplink\nping 192.0.2.1\n{{ range 300 }}route   10.0.0.0/8\n{{ end }}",
	}, v1.VRouterTemplateSpec{
		Commands: "set key {{ secret \"bgp\" .from.target }}\nset old <keep>\ndelete old{{ $_ := secret \"never\" \"printed\" }}",
		Checks:   "bgp 192.0.2.2 vrf {{ .note }}\nping '192.0.2.1'",
	})
	f.binding.Spec.ApplyOptions = v1.ApplyOptions{Mode: v1.ModeMerge, Save: new(false), DeletionPolicy: v1.DeletionPolicyDelete}
	result := f.first(t)
	testenv.Must(t, result.Err)
	spec := result.Config.Spec
	if !spec.CleansUp() || spec.Saves() || spec.Checks != "ping 192.0.2.1\nroute 10.0.0.0/8\nbgp 192.0.2.2 vrf plain\n" ||
		!slices.Equal(result.Secrets, []render.SecretKey{{Name: "bgp", Key: "a"}, {Name: "login", Key: "hash"}}) {
		t.Errorf("got %+v with the keys %v", spec, result.Secrets)
	}

	pinned, unchecked := spec, spec
	pinned.SecretRevisions, unchecked.Checks = map[string]string{"bgp/a": "1"}, ""
	if !render.Holds(pinned, spec) || render.Holds(unchecked, spec) {
		t.Error("Holds must ignore revisions, and heed checks")
	}
}

func TestFaultsNameTheTemplateAndLine(t *testing.T) {
	const pings = "{{ range 200 }}ping 10.0.%d.{{ . }}\n{{ end }}"
	for _, c := range []struct {
		second v1.VRouterTemplateSpec
		want   string
	}{
		{v1.VRouterTemplateSpec{Checks: "{{ range 3 }}\n{{ end }}ping {{ .note }}"}, `checks: line 2: ping needs an IP address, not "plain"`},
		{v1.VRouterTemplateSpec{Checks: "\n" + fmt.Sprintf(pings, 2)}, "checks: line 2: the templates have more checks than the limit of 256"},
		{v1.VRouterTemplateSpec{Checks: `ping {{ secret "a" "b" }}`}, "checks: line 1: a check cannot hold a secret"},
		{v1.VRouterTemplateSpec{Commands: "{{ range 3 }}set c {{ . }}\n{{ end }}delete a\ndelete x"}, "commands: line 3: in mode Merge, delete can only"},
		{v1.VRouterTemplateSpec{Commands: `set a {{ secret "A/" "b" }}`}, `commands: line 1: secret: "A//b" is not the name and key`},
		{v1.VRouterTemplateSpec{Commands: "set a {{ secret \"a\" \"b\" }}\nset b {{ .secret }}"}, "commands: line 2: the placeholder for db/root does not come"},
		{v1.VRouterTemplateSpec{Config: "a\nb {{ .half }}secret:db/root>"}, "config: line 2: the placeholder for db/root does not come"},
		{v1.VRouterTemplateSpec{Commands: "set a <keep>\nset b {{ .keep }}"}, "commands: line 2: a <keep> placeholder must be spelled out"},
		{v1.VRouterTemplateSpec{Commands: `set b {{ .keep | default "<keep>" }}`}, "commands: line 1: a <keep> placeholder must be spelled out"},
		{v1.VRouterTemplateSpec{Config: "b {{ .half }}keep>"}, "config: line 1: a <keep> placeholder must be spelled out"},
	} {
		f := newFixture(v1.VRouterTemplateSpec{Commands: "set a b", Checks: fmt.Sprintf(pings, 1)}, c.second)
		f.binding.Spec.Mode, f.binding.Spec.Params = v1.ModeMerge, params(`{"secret": "<secret:db/root>", "keep": "<keep>", "half": "<"}`)
		if err := f.first(t).Err; err == nil || !strings.HasPrefix(err.Error(), `template "second": spec.`+c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
