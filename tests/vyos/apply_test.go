package vyos_test

import (
	"os"
	"strings"
	"testing"
)

// apply runs the router operator's script on an attempt made of the files.
func (r testRouter) apply(files map[string]string) result {
	r.t.Helper()
	script, err := os.ReadFile("../../operators/vrouter/internal/vyos/scripts/apply.sh")
	r.must(err)
	r.must(os.RemoveAll(r.root + "/tmp/attempt"))
	r.write("/tmp/attempt/apply.sh", string(script))
	r.write("/tmp/attempt/timeout", "600\n")
	for name, content := range files {
		r.write("/tmp/attempt/"+name, content)
	}
	return r.run("cd /tmp/attempt && /bin/vbash ./apply.sh")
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
	if stats := r.stats(); stats.OpenSessions != 0 || stats.NotModelledCalls != 0 {
		t.Errorf("%+v", stats)
	}
}
