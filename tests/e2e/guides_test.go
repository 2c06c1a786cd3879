//go:build e2e

package e2e

import (
	"encoding/json"
	"strconv"
	"strings"
	"testing"

	"sigs.k8s.io/controller-runtime/pkg/client"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	// fleetPage has two blocks: one that sets the fleet up anew, and one that brings the examples back.
	fleetPage = "lab-fleet.md"
	// fleetName names the template and the binding of docs/examples/fleet.
	fleetName = "fleet"
)

// peers are those of docs/examples/fleet.
var peers = map[string]string{"router-a": "192.0.2.2", "router-b": "192.0.2.1", "router-c": "192.0.2.3", "router-p": "192.0.2.4"}

type guideTest struct {
	page string
	run  func(*guide)
}

var guides = []guideTest{
	{"preview.md", previewGuide},
	{"checks.md", checksGuide},
	{"drift.md", driftGuide},
	{"merge.md", mergeGuide},
	{"secrets.md", secretsGuide},
	{"fleets.md", fleetsGuide},
	{"import.md", importGuide},
}

func TestGuides(t *testing.T) {
	fleetBlocks := shellBlocks(t, fleetPage)
	defer func() {
		runBlock(t, fleetBlocks[1])
		must(t, fleet.ApplyExamples(t.Context()))
	}()
	for _, test := range guides {
		t.Run(strings.TrimSuffix(test.page, ".md"), func(t *testing.T) {
			runBlock(t, fleetBlocks[0])
			g := &guide{T: t, blocks: shellBlocks(t, test.page)}
			for _, router := range site.Routers() {
				router.Binding = fleetName
				g.routers = append(g.routers, newTrial(t, router))
			}
			if test.run(g); len(g.blocks) > 0 {
				t.Errorf("the test leaves out these blocks of the guide: %q", g.blocks)
			}
		})
	}
}

// guide is a walk through one page, on a fleet that has a router of each provider.
type guide struct {
	*testing.T
	blocks []string
	// routers are in the order of a rollout.
	routers []*trial
}

// next runs the page's next block, which must print the words.
func (g *guide) next(words ...string) (stdout string) {
	g.Helper()
	if len(g.blocks) == 0 {
		g.Fatal("the guide has no more blocks")
	}
	block := g.blocks[0]
	g.blocks = g.blocks[1:]
	if stdout = runBlock(g.T, block); !holdsAll(stdout, words) {
		g.Fatalf("%s\nshould print %q, and prints:\n%s", block, words, stdout)
	}
	return stdout
}

// plugin runs a verb on the demo, and returns all that it prints.
func (g *guide) plugin(wantExit int, line string) string {
	g.Helper()
	return runBlock(g.T, "status=0; output=$(kubectl switchyard -n demo "+line+` 2>&1) || status=$?; echo "$output"
		[ $status = `+strconv.Itoa(wantExit)+` ] || { echo "exit status $status: $output" >&2; exit 1; }`)
}

func (g *guide) patchSpec(obj client.Object, spec string) {
	g.Helper()
	patchObject(g.T, fleet.Management, obj, client.RawPatch(client.Merge.Type(), []byte(`{"spec":`+spec+`}`)))
}

func (g *guide) patchBinding(spec string) {
	g.Helper()
	g.patchSpec(&vrouterv1.VRouterBinding{ObjectMeta: inDemo(fleetName)}, spec)
}

// setCommands replaces those of the fleet's template, which has none at first.
func (g *guide) setCommands(lines ...string) {
	g.Helper()
	spec, err := json.Marshal(map[string]string{"commands": strings.Join(lines, "\n")})
	must(g.T, err)
	g.patchSpec(&vrouterv1.VRouterTemplate{ObjectMeta: inDemo(fleetName)}, string(spec))
}

func (g *guide) awaitRollout() {
	g.Helper()
	g.plugin(0, "rollout status "+fleetName+" --timeout 3m")
}

// expectCommits counts on each router, from its last call.
func (g *guide) expectCommits(want int) {
	g.Helper()
	for _, r := range g.routers {
		r.expectCommits(want)
	}
}

// expectRunning looks for a text in each router's running configuration.
func (g *guide) expectRunning(text string, want bool) {
	g.Helper()
	for _, r := range g.routers {
		r.expectRunning(text, want)
	}
}

// unchanged returns a check that each router runs, and would boot with, what it does now.
func (g *guide) unchanged() (check func()) { return g.onEach((*trial).unchanged) }

// onEach begins something on each router, and returns what ends it on all.
func (g *guide) onEach(begin func(*trial) (end func())) (end func()) {
	var ends []func()
	for _, r := range g.routers {
		ends = append(ends, begin(r))
	}
	return func() {
		g.Helper()
		for _, end := range ends {
			end()
		}
	}
}

func (r *trial) expectRunning(text string, want bool) {
	r.Helper()
	if running := r.running(); strings.Contains(running, text) != want {
		r.Fatalf("%s should run %q: %t. It runs:\n%s", r.router.Name, text, want, running)
	}
}

func (r *trial) config() *vrouterv1.VRouterConfig {
	r.Helper()
	config := &vrouterv1.VRouterConfig{ObjectMeta: inDemo(r.router.Config())}
	must(r.T, fleet.Management.Get(r.Context(), client.ObjectKeyFromObject(config), config))
	return config
}

// untouched returns a check that the router has had no commit, and that its config has been neither written nor tried.
func (r *trial) untouched() (check func()) {
	before := r.config()
	return func() {
		r.Helper()
		r.expectCommits(0)
		if now := r.config(); now.Generation != before.Generation || now.Status.Attempt.ID != before.Status.Attempt.ID {
			r.Fatalf("%s has had its turn: %+v", r.router.Name, now.Status)
		}
	}
}
