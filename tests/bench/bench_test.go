package bench

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
	"time"
)

// TestEveryWorkRuns looks at counts alone, which a busy machine does not change.
func TestEveryWorkRuns(t *testing.T) {
	programs := t.TempDir()
	build := exec.CommandContext(t.Context(), "go", "build", "-ldflags=-s -w", "-o", programs,
		"../../operators/ovn/cmd/ovn-operator", "../../operators/vrouter/cmd/vrouter-operator")
	build.Env = append(build.Environ(), "CGO_ENABLED=0")
	if output, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	wanted := map[string]string{
		"one": `1 router, .* s`, "staged": `WaitForApplied over 2 routers`, "hanging": `1 of 3 routers hang`,
		"fleet": `times the floor.*\n.* [1-9].* writes, [1-9].* Events, [1-9].* calls.*\n.*Restart at 5 routers .* 0 applies.*\n.*5 routers at rest`,
		"large": `among 3 .* 1 applies for 1 edits`, "chassis": `OVNChassis over 5 nodes`, "clusters": `3 registered clusters, 1 of them dead`,
		"agents": `3 agents on one daemon replica . [1-9]\d* MiB`,
	}
	for _, name := range Names() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			rows, err := Run(t.Context(), Options{
				Sizes:    Sizes{Staged: 2, Hanging: 3, Fleet: 5, LargeFleet: 3, Agents: 3, Nodes: 5, Clusters: 3, Rest: time.Second, Edits: 1},
				Programs: programs, Charts: "../../charts", Log: t.Output(),
			}, name)
			if want := wanted[name]; err != nil || want == "" || !regexp.MustCompile(want).MatchString(Table(rows)) {
				t.Errorf("the rows do not match %q: %v", want, err)
			}
		})
	}
}

func TestAnUnknownWorkIsRefused(t *testing.T) {
	if _, err := Run(t.Context(), Options{}, "fleat"); err == nil || !strings.Contains(err.Error(), "fleet") {
		t.Error(err)
	}
}

func TestTheWorkIsAsStated(t *testing.T) {
	if lines := strings.Count(templateText(0), "\n"); lines != 200 {
		t.Errorf("the template has %d lines", lines)
	}
	var total time.Duration
	for router := range 1000 {
		took := applyTime(router)
		if total += took; took < time.Second || took > 3*time.Second {
			t.Fatalf("router %d takes %s", router, took)
		}
	}
	if mean := total / 1000; (mean - meanApplyTime).Abs() > 10*time.Millisecond {
		t.Errorf("an apply takes %s on average", mean)
	}
}
