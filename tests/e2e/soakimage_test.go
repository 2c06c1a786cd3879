//go:build e2e && soak

package e2e

import (
	"testing"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestSoakNewImage(t *testing.T) {
	defer setImage(t, nil)
	scenario(t, soak("it is tried, and reaches both databases and northd", func(t *testing.T) {
		image := secondImage(t)
		expectNewServers(t, func() { setImage(t, image) })
		old := inCluster(t, site.Target, "get", "pods", "--selector=app.kubernetes.io/component in (nb,sb)",
			`--output=jsonpath={.items[?(@.spec.containers[0].image!="`+image.Reference()+`")].metadata.name}`)
		if installed := awaitWell(t).Status.InstalledImage; installed != image.Reference() || old != "" {
			t.Errorf("%s is installed, and these members have another: %s", installed, old)
		}
	}))
}
