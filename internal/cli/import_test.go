package cli_test

import (
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const importedBlock = `interfaces {
    /* To Zürich: a line that is long enough for an emitter of YAML to think of folding it, which it must not */
    ethernet eth0 {
        description "a: b # c {{ d }}"
    }
}
system {
    login {
        user vyos {
            authentication {
                encrypted-password <keep>
            }
        }
    }
}
`

func (f fleet) testImport(t *testing.T) {
	f.diffSite(t, "import")
	f.create(t, object("Target", "alias, namespace: import", "provider: {kubevirt: {name: a}}")+vmTarget("free, namespace: import", ""))
	operator := f.answerWith(t, asRouters)

	got := f.run("import -n import free")
	if got.exit != 0 || got.err != "note: <keep> stands for 1 secret, which only this router has\n" {
		t.Errorf("%+v", got)
	}
	testenv.Golden(t, "import.yaml", []byte(got.out))
	if asked := operator.questions(t); len(asked) != 1 || !asked[0].Spec.Import || asked[0].Annotations[v1.AnnotationExpiresAt] == "" {
		t.Errorf("it asked with %+v", asked)
	}
	for _, text := range []string{got.out, f.run("import -n import vrt/free -o json").out} {
		config := testenv.Parse[v1.VRouterConfig](t, text)
		testenv.Must(t, f.Client.Create(t.Context(), config, client.DryRunAll))
		if config.Spec.Config != importedBlock || config.Spec.DryRun {
			t.Errorf("the output holds %+v", config.Spec)
		}
	}

	for line, note := range map[string]string{
		"a":                   `VRouterConfig "edge.a" of VRouterBinding "edge" already holds this router`,
		"alias":               `"edge.a" of VRouterBinding "edge" already holds`,
		"free --name by-hand": `VRouterConfig "by-hand" exists, for target "d"`,
	} {
		if got := f.run("import -n import " + line); got.exit != 0 || !strings.Contains(got.err, note) {
			t.Errorf("%s: %+v", line, got)
		}
	}
	wantFailure(t, f.run("import -n import absent"), `"absent" not found`)
	wantFailure(t, f.run("import -n import taken"), "gave no answer (TargetConflict)")
	wantFailure(t, f.run("import -n import silent --timeout 1s"), `router "silent" gave no answer`)
	operator.questions(t)
}
