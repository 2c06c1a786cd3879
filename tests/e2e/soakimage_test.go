//go:build e2e && soak

package e2e

import (
	"testing"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestSoakNewImage(t *testing.T) {
	defer setImage(t, nil)
	scenario(t, soak("one that does not exist restarts nothing", func(t *testing.T) {
		before := centralPods(t)
		tryAbsentImage(t)
		if awaitWell(t); centralPods(t) != before {
			t.Errorf("the pods were %s, and are %s", before, centralPods(t))
		}
	}), soak("one of the same release reaches both databases and northd", func(t *testing.T) {
		image, expectPhases := secondImage(t), followPhases(t)
		expectNewServers(t, func() { setImage(t, image) })
		expectPhases("BackingUp RollingMembers RollingNorthd")
		old := inCluster(t, site.Target, "get", "pods", "--selector=app.kubernetes.io/component in (nb,sb)",
			`--output=jsonpath={.items[?(@.spec.containers[0].image!="`+image.Reference()+`")].metadata.name}`)
		if installed := awaitWell(t).Status.InstalledImage; installed != image.Reference() || old != "" {
			t.Errorf("%s is installed, and these members have another: %s", installed, old)
		}
	}))
}
