package vyos_test

import (
	"os"
	"strings"
	"testing"
)

const (
	attemptDir = "/tmp/state/attempts/one"
	// runApply holds the lock by which result.sh knows that an attempt runs.
	runApply = "(cd " + attemptDir + " && flock /tmp/state/lock /bin/vbash ./apply.sh)"
)

// stage lays out an attempt made of the files, with the router operator's scripts.
func (r testRouter) stage(files map[string]string) {
	r.t.Helper()
	r.must(os.RemoveAll(r.root + attemptDir))
	for _, name := range []string{"apply.sh", "confirm.sh", "result.sh"} {
		script, err := os.ReadFile("../../operators/vrouter/internal/vyos/scripts/" + name)
		r.must(err)
		r.write(attemptDir+"/"+name, string(script))
	}
	for name, content := range map[string]string{"timeout": "600\n", "paths": "", "commands": ""} {
		r.write(attemptDir+"/"+name, content)
	}
	for name, content := range files {
		r.write(attemptDir+"/"+name, content)
	}
}

func (r testRouter) apply(files map[string]string) result {
	r.t.Helper()
	r.stage(files)
	return r.run(runApply)
}

func (r testRouter) wantClean() {
	r.t.Helper()
	if stats := r.stats(); stats.OpenSessions != 0 || stats.NotModelledCalls != 0 {
		r.t.Errorf("%+v", stats)
	}
}

func TestApplyScriptHoldsDeletions(t *testing.T) {
	const (
		held  = 17
		block = "interfaces {\n    ethernet eth0 {\n    }\n    ethernet eth1 {\n    }\n}\n"
		first = "1 set 'system' 'host-name' 'one'\n2 set 'system' 'name-server' '192.0.2.1'\n"
		more  = "3 set 'system' 'name-server' '192.0.2.2'\n4 set 'interfaces' 'ethernet' 'eth0' 'description' 'two  words'\n"
	)
	r := bootedRouter(t)
	apply := func(commands string, hold bool) result {
		files := map[string]string{"config": block, "paths": "", "commands": commands}
		if hold {
			files["hold-deletions"] = ""
		}
		return r.apply(files)
	}
	if got := apply(first, false); got.Exit != 0 {
		t.Fatalf("the first apply: %+v", got)
	}

	// A new value for a leaf, a longer list and the hw-ids that the script keeps are no deletions.
	if got := apply(strings.Replace(first, "one", "two", 1)+more, true); got.Exit != 0 || !strings.Contains(r.running(), "'host-name' 'two'") {
		t.Fatalf("an apply that only adds and changes: %+v", got)
	}

	before := r.running()
	want := result{Exit: held, Out: "deletions: 2\n" +
		"delete 'interfaces' 'ethernet' 'eth0' 'description' 'two  words'\ndelete 'system' 'name-server' '192.0.2.2'\n"}
	if got := apply(first, true); got != want || r.running() != before {
		t.Fatalf("an apply that deletes: %+v, leaving\n%s", got, r.running())
	}
	if got := apply(first, false); got.Exit != 0 || strings.Contains(r.running(), "192.0.2.2") {
		t.Fatalf("the approved apply: %+v", got)
	}
	r.wantClean()
}

func TestApplyScriptMigrates(t *testing.T) {
	t.Parallel()
	const rejected = 11
	bgp := func(leaf string) string {
		return "protocols {\n    bgp 65001 {\n        neighbor 192.0.2.9 {\n            " + leaf + "\n        }\n    }\n}\n"
	}
	r := bootedRouter(t)
	before := r.running()
	for want, files := range map[string]map[string]string{
		"'bgp' '65001'":              {"config": bgp("remote-as 65002")},
		"'no-such-leaf' '1'] failed": {"config": bgp("no-such-leaf 1"), "migrate": ""},
		"'remote-as' 'many'":         {"config": bgp("remote-as many"), "migrate": ""},
		"Migration script error":     {"config": "protocols {\n", "migrate": ""},
	} {
		if got := r.apply(files); got.Exit != rejected || !strings.Contains(got.Out, want) || r.running() != before {
			t.Errorf("got %+v, want a rejection with %q and no change", got, want)
		}
	}
	got := r.apply(map[string]string{"config": bgp("remote-as 65002"), "migrate": ""})
	if running := r.running(); got.Exit != 0 || !strings.Contains(running, "'system-as' '65001'") || !strings.Contains(running, "'ipv4-unicast'") {
		t.Errorf("got %+v, leaving\n%s", got, running)
	}
	r.wantClean()
}
