package render_test

import (
	"strings"
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"pgregory.net/rapid"
	"sigs.k8s.io/yaml"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

type fixture struct {
	binding *v1.VRouterBinding
	sources render.Sources
}

func params(json string) apiextensionsv1.JSON { return apiextensionsv1.JSON{Raw: []byte(json)} }

// newFixture binds the templates, named "first" and "second", to targets a and b.
func newFixture(first, second v1.VRouterTemplateSpec) fixture {
	target := func(name, json string) *v1.VRouterTarget {
		return &v1.VRouterTarget{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: v1.VRouterTargetSpec{Params: params(json)}}
	}
	return fixture{
		binding: &v1.VRouterBinding{
			ObjectMeta: metav1.ObjectMeta{Namespace: "net", Name: "edge"},
			Spec: v1.VRouterBindingSpec{
				TemplateRef:  &v1.NameRef{Name: "first"},
				TemplateRefs: []v1.NameRef{{Name: "second"}},
				ParamsRefs:   []v1.NameRef{{Name: "world"}, {Name: "site", Namespace: "net"}},
				Params:       params(`{"from": {"binding": "binding", "target": "binding"}}`),
				TargetRefs:   []v1.NameRef{{Name: "a"}, {Name: "b"}, {Name: "a"}},
			},
		},
		sources: render.Sources{
			Templates: map[string]*v1.VRouterTemplate{"first": {Spec: first}, "second": {Spec: second}},
			Params: map[string]*v1.VRouterParams{
				"world": {Spec: v1.VRouterParamsSpec{Params: params(`{"from": {"world": "world", "site": "world"}}`)}},
				"site":  {Spec: v1.VRouterParamsSpec{Params: params(`{"from": {"site": "site", "binding": "site"}}`)}},
			},
			Targets: map[string]*v1.VRouterTarget{
				"a": target("a", `{"asn": 4200000001, "note": "plain", "from": {"target": "a"}}`),
				"b": target("b", `{"asn": 65002, "note": "it's"}`),
			},
		},
	}
}

func TestConfigs(t *testing.T) {
	f := newFixture(v1.VRouterTemplateSpec{
		Config:   "interfaces {\r\n\tethernet eth0 {\r\n\t\tdescription '{{ values .from | join \" \" }}'\r\n\t}\r\n}{{ $_ := set . \"asn\" 1 }}",
		Commands: "set protocols bgp system-as {{ .asn }}{{ $_ := unset .from \"site\" }}",
	}, v1.VRouterTemplateSpec{
		Config:   "interfaces {\n ethernet eth1 {\n }\n ethernet eth0 {\n mtu 9000\n }\n}\n",
		Commands: "\n# last\nset system host-name '{{ .from.site }}'\n",
	})
	results, err := render.Binding(f.binding, f.sources)
	testenv.Must(t, err)
	var documents []string
	for _, result := range results {
		testenv.Must(t, result.Err)
		document, err := yaml.Marshal(result.Config)
		testenv.Must(t, err)
		documents = append(documents, string(document))
	}
	testenv.Golden(t, "configs.yaml", []byte(strings.Join(documents, "---\n")))
}

func TestOneBadTarget(t *testing.T) {
	for want, second := range map[string]v1.VRouterTemplateSpec{
		`template "second": spec.commands: line 4: text follows a closing quote`: {
			Commands: "{{ range 9 }}\nset a {{ . }}\n{{ end }}\nset b '{{ .note }}'",
		},
		`template "second": spec.config: line 2: .missing is missing or null`: {Config: "a\nb {{ if eq .asn 65002 }}{{ .missing }}{{ end }}"},
		"both empty": {Commands: "{{ if ne .asn 65002 }}set a b{{ end }}"},
		"more than the limit of 1400 KiB": {
			Commands: `set a{{ if eq .asn 65002 }}{{ range 20 }} {{ repeat 99999 "x" }}{{ end }}{{ end }}`,
		},
	} {
		f := newFixture(v1.VRouterTemplateSpec{}, second)
		results, err := render.Binding(f.binding, f.sources)
		testenv.Must(t, err)
		testenv.Must(t, results[0].Err)
		if bad := results[1]; bad.Target != "b" || bad.Config != nil || bad.Err == nil || !strings.Contains(bad.Err.Error(), want) {
			t.Errorf("got %v, want %q", bad.Err, want)
		}
	}
}

func TestSharedFaults(t *testing.T) {
	for want, spoil := range map[string]func(fixture){
		`VRouterTemplate "first" not found`:                func(f fixture) { delete(f.sources.Templates, "first") },
		`VRouterParams "site" not found`:                   func(f fixture) { delete(f.sources.Params, "site") },
		`template "second": spec.config: line 1: function`: func(f fixture) { f.sources.Templates["second"].Spec.Config = "{{ now }}" },
		"spec.params: the params must be a map":            func(f fixture) { f.binding.Spec.Params = params("7") },
		"cross-namespace references are rejected":          func(f fixture) { f.binding.Spec.TargetRefs[1].Namespace = "other" },
	} {
		f := newFixture(v1.VRouterTemplateSpec{Commands: "set a b"}, v1.VRouterTemplateSpec{})
		spoil(f)
		if _, err := render.Binding(f.binding, f.sources); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestRunawayIsNotTriedForEveryTarget(t *testing.T) {
	f := newFixture(v1.VRouterTemplateSpec{Commands: "{{ until 99999999999 }}"}, v1.VRouterTemplateSpec{})
	f.binding.Spec.TargetRefs[2].Name, f.sources.Targets["c"] = "c", &v1.VRouterTarget{}
	results, err := render.Binding(f.binding, f.sources)
	testenv.Must(t, err)
	if err := results[2].Err; err == nil || !strings.HasPrefix(err.Error(), "not rendered") {
		t.Errorf("got %v", err)
	}
}

func TestNamesAreValidAndDistinct(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := func(label string) string {
			return strings.Repeat(rapid.SampledFrom([]string{"aa", "a.", "a-"}).Draw(t, label), rapid.IntRange(0, 126).Draw(t, label))
		}
		binding, target := name("binding")+"z", name("target")
		config, label := render.ConfigName(binding, target+"1"), render.LabelValue(target+"1")
		if problems := append(validation.IsDNS1123Subdomain(config), validation.IsValidLabelValue(label)...); len(problems) > 0 {
			t.Fatal(problems)
		}
		if config == render.ConfigName(binding, target+"2") || label == render.LabelValue(target+"2") {
			t.Fatal("two targets share a name")
		}
		preview := render.PreviewName(binding, target+"1")
		if len(validation.IsDNS1123Subdomain(preview)) > 0 || strings.Contains(preview, ".") || preview == render.PreviewName(binding, target+"2") {
			t.Fatalf("%q is no name for a preview", preview)
		}
		if plain := binding + "." + target + "1"; len(plain) <= 253 && config != plain {
			t.Fatalf("%q was changed though it fits", plain)
		}
	})
}
