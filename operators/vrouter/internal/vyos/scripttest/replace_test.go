package scripttest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func TestDeletionsAreHeld(t *testing.T) {
	const (
		first = "set system host-name one\nset system name-server 192.0.2.1"
		more  = "set system name-server 192.0.2.2\nset interfaces ethernet eth0 description 'two  words'"
	)
	r := bootedRouter(t)
	r.run(vyos.Attempt{Change: r.change(ports, first)}, vyos.Applied)
	// A new value for a leaf, a longer list and the hw-ids that the script keeps are no deletions.
	r.run(vyos.Attempt{Change: r.change(ports, strings.Replace(first, "one", "two", 1), more), HoldDeletions: true}, vyos.Applied)

	wantUnchanged := r.unchanged()
	held := r.run(vyos.Attempt{Change: r.change(ports, first), HoldDeletions: true}, vyos.Held).Deletions
	if !slices.Equal(held.Paths, []string{"interfaces ethernet eth0 description 'two  words'", "system name-server 192.0.2.2"}) {
		t.Errorf("held %+v", held)
	}
	wantUnchanged()
	r.run(vyos.Attempt{Change: r.change(ports, first)}, vyos.Applied)
	r.wantNotIn(r.running(), "192.0.2.2")
}

func TestMigration(t *testing.T) {
	r := bootedRouter(t)
	bgp := func(leaf string, migrate bool) vyos.Attempt {
		return vyos.Attempt{Change: r.change("protocols {\n bgp 65001 {\n neighbor 192.0.2.9 {\n " + leaf + "\n }\n }\n}\n"), Migrate: migrate}
	}
	wantUnchanged := r.unchanged()
	for words, attempt := range map[string]vyos.Attempt{
		"bgp 65001": bgp("remote-as 65002", false), "no-such-leaf": bgp("no-such-leaf 1", true), "remote-as many": bgp("remote-as many", true),
	} {
		r.wantIn(r.run(attempt, vyos.Rejected).Output, words)
		wantUnchanged()
	}
	r.run(bgp("remote-as 65002", true), vyos.Applied)
	r.wantIn(r.running(), "system-as 65001", "ipv4-unicast")
}

func TestPreviewIsTheDiffOfTheApply(t *testing.T) {
	r := bootedRouter(t)
	r.run(vyos.Attempt{Change: r.change(ports, "set system host-name one", "set system name-server 192.0.2.1", "set system name-server 192.0.2.2",
		"set service ssh port 22", "set service ntp server a.example prefer")}, vyos.Applied)
	attempt := vyos.Attempt{DryRun: true, Save: true, Change: r.change(ports, "set system host-name two", "set system name-server 192.0.2.2",
		"set system name-server 192.0.2.1", "set service ntp server a.example", "set service snmp community hush authorization ro")}
	want := []string{
		"- service ntp server a.example prefer", "+ service snmp community '****' authorization ro", "- service ssh port 22",
		"- system host-name one", "+ system host-name two",
		"- system name-server 192.0.2.1", "- system name-server 192.0.2.2", "+ system name-server 192.0.2.2", "+ system name-server 192.0.2.1",
	}
	wantUnchanged := r.unchanged()
	r.wantDiff(r.run(attempt, vyos.Previewed).Diff, want...)
	wantUnchanged()
	attempt.DryRun = false
	r.wantDiff(r.run(attempt, vyos.Applied).Diff, want...)
	r.wantDiff(r.run(attempt, vyos.Applied).Diff)
}

func TestPreviewNamesEveryRejectedLine(t *testing.T) {
	r := bootedRouter(t)
	wantUnchanged := r.unchanged()
	for _, merge := range []bool{false, true} {
		change := r.change("system {\n hostname one\n}\n", "set system domain-name example.org", "set service ssh port many")
		result := r.run(vyos.Attempt{Change: change, DryRun: true, Merge: merge, Owner: "a"}, vyos.Previewed)
		if len(result.Rejected) != 2 {
			t.Fatalf("rejected %q", result.Rejected)
		}
		r.wantIn(result.Rejected[0], "config line 2: set system hostname one")
		r.wantIn(result.Rejected[1], "commands line 2: set service ssh port many")
		r.wantIn(strings.Join(result.Diff.Lines, "\n"), "+ system domain-name example.org")
		wantUnchanged()
	}
}

func TestLongDiffIsCutAndCounted(t *testing.T) {
	r := bootedRouter(t)
	var routes strings.Builder
	for i := range 1100 {
		fmt.Fprintf(&routes, "route 10.%d.%d.0/24 {\n blackhole {\n }\n}\n", i/256, i%256)
	}
	r.run(vyos.Attempt{Change: r.change(ports)}, vyos.Applied)
	r.write("/config/routes", "protocols {\n static {\n"+routes.String()+"}\n}\n")
	r.shell(`source /opt/vyatta/etc/functions/script-template
		cli-shell-api loadFile /config/routes && my_commit; cli-shell-api teardownSession`)
	if diff := r.run(vyos.Attempt{Change: r.change(ports), DryRun: true}, vyos.Previewed).Diff; len(diff.Lines) != 1000 || diff.Total < 1100 {
		t.Errorf("%d lines of %d", len(diff.Lines), diff.Total)
	}
}
