//go:build e2e

package e2e

import (
	"bufio"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func TestOlderSchemaIsConvertedOnce(t *testing.T) {
	scenario(t, step{"after a backup, and with no restart", func(t *testing.T) {
		version, before, expectPhases := awaitWell(t).Status.Northbound.SchemaVersion, centralPods(t), followPhases(t)
		setSchemaVersion(t, "1.0.0")
		leader := awaitWell(t).Status.Northbound.Leader
		expectPhases("BackingUp RollingMembers Converting RollingNorthd")
		if schemas := strings.Join(schemasInLog(t, leader), " "); !strings.HasSuffix(schemas, "1.0.0 "+version) {
			t.Errorf("the log of %s has the schemas %s", leader, schemas)
		}
		if after := centralPods(t); after != before {
			t.Errorf("the pods were %s, and are %s", before, after)
		}
	}})
}

// schemasInLog lists the version of each schema that a member's file records.
func schemasInLog(t *testing.T, member string) (versions []string) {
	t.Helper()
	log := inCluster(t, site.Target, "exec", member, "--", "ovsdb-tool", "show-log", "/var/lib/ovn/"+databaseOf(member)+".db")
	for _, match := range regexp.MustCompile(`schema: .*version="([0-9.]+)"`).FindAllStringSubmatch(log, -1) {
		versions = append(versions, match[1])
	}
	return versions
}

// followPhases watches the demo's central. Its result checks the phases of an upgrade that status has had since.
func followPhases(t *testing.T) (expect func(phases string)) {
	t.Helper()
	watch := fleet.Lab.Kubectl(t.Context(), site.Management, "get", "-n", site.DemoNamespace, "ovncentral/"+demo.OVN, "--watch",
		`--output=jsonpath={.status.upgrade.phase}{"\n"}`)
	output, err := watch.StdoutPipe()
	must(t, err)
	must(t, watch.Start())
	t.Cleanup(func() { _ = watch.Wait() })
	lines := bufio.NewScanner(output)
	lines.Scan()

	return func(phases string) {
		t.Helper()
		// All that is expected has happened, so only a mistake has to wait for this.
		defer time.AfterFunc(10*time.Second, func() { output.Close() }).Stop()
		var seen []string
		for strings.Join(seen, " ") != phases && lines.Scan() {
			seen = slices.Compact(append(seen, strings.Fields(lines.Text())...))
		}
		if got := strings.Join(seen, " "); got != phases {
			t.Errorf("the phases were %s, not %s", got, phases)
		}
	}
}
