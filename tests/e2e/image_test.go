//go:build e2e

package e2e

import (
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// secondImage gives the lab's OVN image another name.
func secondImage(t *testing.T) *api.Image {
	t.Helper()
	repository, _, _ := strings.Cut(site.OVNImage, ":")
	image := &api.Image{Repository: repository, Tag: "second"}
	for _, node := range site.Target.Nodes() {
		on(t, node.Name(), "ctr", "--namespace=k8s.io", "images", "tag", "--force", site.OVNImage, image.Reference())
	}
	return image
}

func setImage(t *testing.T, image *api.Image) {
	t.Helper()
	editCentral(t, func(spec *ovnv1alpha1.OVNCentralSpec) { spec.Image = image })
}

func centralPods(t *testing.T) string {
	t.Helper()
	return inCluster(t, site.Target, "get", "pods", "--selector=app.kubernetes.io/component in (nb,sb,northd)", "--output=jsonpath={.items[*].metadata.uid}")
}

// setSchemaVersion changes nothing else of the Northbound's schema.
func setSchemaVersion(t *testing.T, version string) {
	t.Helper()
	inCluster(t, site.Target, "exec", demo.OVN+"-nb-0", "--", "bash", "-euc",
		`sed -E "0,/\"version\": \"[0-9.]+\"/s//\"version\": \"$0\"/" /usr/share/ovn/ovn-nb.ovsschema >/tmp/schema
		ovsdb-client --timeout=30 convert unix:/run/ovn/db.sock /tmp/schema`, version)
}

func tryAbsentImage(t *testing.T) {
	t.Helper()
	setImage(t, &api.Image{Repository: "lab.invalid/absent", Tag: "1", PullPolicy: "Never"})
	awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "ImageCheckFailed")
	setImage(t, nil)
}

func TestBadImageTouchesNoMember(t *testing.T) {
	var before, version string
	defer setImage(t, nil)
	scenario(t,
		step{"one that does not exist", func(t *testing.T) {
			version, before = awaitWell(t).Status.Northbound.SchemaVersion, centralPods(t)
			tryAbsentImage(t)
		}},
		step{"one whose schema is older than the database's", func(t *testing.T) {
			setSchemaVersion(t, "99.0.0")
			defer setSchemaVersion(t, version)
			if shown := awaitWell(t).Status.Northbound.SchemaVersion; shown != "99.0.0" {
				t.Fatalf("the schema's version is shown as %s", shown)
			}
			setImage(t, secondImage(t))
			awaitCondition[*ovnv1alpha1.OVNCentral](t, demo.OVN, "Stalled", "SchemaDowngrade")
			setImage(t, nil)
			awaitWell(t)
			if after := centralPods(t); after != before {
				t.Errorf("the pods were %s, and are %s", before, after)
			}
		}},
	)
}
