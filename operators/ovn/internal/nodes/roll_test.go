package nodes

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"k8s.io/apimachinery/pkg/util/intstr"
	"pgregory.net/rapid"
)

// rolloutOf reads a word for each node. Its first letters are the ovn-controller and the Open vSwitch pod: N is new
// and O old, in lower case if not ready, and - is missing. Then * marks it as restarting, ! as down and ^ as tainted.
func rolloutOf(words, maxUnavailable string) Rollout {
	r := Rollout{MaxUnavailable: new(intstr.Parse(maxUnavailable)), Now: time.Unix(0, 0)}
	for i, word := range strings.Fields(words) {
		name := fmt.Sprint(i)
		pod := func(prefix string, letter byte) Pod {
			if letter == '-' {
				return Pod{}
			}
			return Pod{Name: prefix + name, Outdated: letter == 'O' || letter == 'o', Ready: letter == 'O' || letter == 'N'}
		}
		r.Hosts = append(r.Hosts, Host{
			Name: name, Controller: pod("ctl", word[0]), OVS: pod("ovs", word[1]), Down: strings.Contains(word, "!"), Tainted: strings.Contains(word, "^"),
		})
		if strings.Contains(word, "*") {
			r.Restarting = append(r.Restarting, Restart{Name: name})
		}
	}
	return r
}

func restarting(restarts []Restart) (names []string) {
	for _, restart := range restarts {
		names = append(names, restart.Name)
	}
	return names
}

func summarise(plan RollPlan) string {
	var parts []string
	for label, names := range map[string][]string{
		"delete": plan.Delete, "restarting": restarting(plan.Restarting), "ailing": plan.Ailing, "down": plan.Down, "tainted": plan.Tainted, "overdue": plan.Overdue,
	} {
		if len(names) > 0 {
			parts = append(parts, label+" "+strings.Join(names, " "))
		}
	}
	slices.Sort(parts)
	return strings.Join(parts, ", ")
}

func TestRoll(t *testing.T) {
	for _, c := range []struct{ name, nodes, maxUnavailable, want string }{
		{"nothing to do", "NN NN", "1", ""},
		{"ovn-controller goes first", "OO OO", "1", "delete ctl0, restarting 0"},
		{"Open vSwitch waits for it", "nO* OO", "1", "restarting 0"},
		{"and for its pod to exist", "-O* OO", "1", "restarting 0"},
		{"then goes", "NO* OO", "1", "delete ovs0, restarting 0"},
		{"the next node waits for both", "Nn* OO", "1", "restarting 0"},
		{"then goes too", "NN* OO", "1", "delete ctl1, restarting 1"},
		{"one limit for both DaemonSets", "ON NO", "1", "delete ctl0, restarting 0"},
		{"a percentage rounds up", "OO OO OO", "34%", "delete ctl0 ctl1, restarting 0 1"},
		{"a refused limit is 1", "OO OO", "many", "delete ctl0, restarting 0"},
		{"a lowered limit ends no restart", "NO* NO* OO", "1", "delete ovs0 ovs1, restarting 0 1"},
		{"all have lost the Southbound", "oO oO oO", "1", "ailing 1 2, delete ctl0, restarting 0"},
		{"so their flows are not touched", "nO nO", "2", "ailing 0 1"},
		{"an ailing node goes first", "OO Oo", "1", "delete ctl1, restarting 1"},
		{"a new pod that fails later halts the roll", "nN OO", "1", "ailing 0"},
		{"a corrected spec reaches the node that failed", "oO* OO", "1", "delete ctl0, restarting 0"},
		{"also if Open vSwitch keeps ovn-controller from starting", "no* OO", "1", "delete ovs0, restarting 0"},
		{"a dead node takes no room", "oo! nn! OO", "1", "delete ctl2, down 0, restarting 2"},
		{"unless it died in its restart", "NN*! OO", "1", "restarting 0"},
		{"where it keeps its pods", "NO*!", "1", "restarting 0"},
		{"a taint would leave a node without pods", "OO^ OO", "1", "delete ctl1, restarting 1, tainted 0"},
		{"also one that came in its restart", "NO*^ OO", "1", "delete ctl1, restarting 1, tainted 0"},
		{"a node that has no pods is not waited for", "-- OO", "1", "delete ctl1, restarting 1"},
		{"unless the roll took them", "--* OO", "1", "restarting 0"},
	} {
		if got := summarise(Roll(rolloutOf(c.nodes, c.maxUnavailable))); got != c.want {
			t.Errorf("%s: got %q, want %q", c.name, got, c.want)
		}
	}
}

func TestAPauseIsNotHeldAgainstANode(t *testing.T) {
	r := rolloutOf("nO* OO", "1")
	for i, step := range []struct {
		paused bool
		want   string
	}{{false, "restarting 0"}, {false, "overdue 0, restarting 0"}, {true, "restarting 0"}, {false, "restarting 0"}, {false, "overdue 0, restarting 0"}} {
		r.Paused, r.Now = step.paused, r.Now.Add(RestartPatience+time.Second)
		plan := Roll(r)
		if r.Restarting = plan.Restarting; summarise(plan) != step.want {
			t.Errorf("step %d: got %q, want %q", i, summarise(plan), step.want)
		}
	}
}

func TestALargeFleetGoesInShortPasses(t *testing.T) {
	plan := Roll(rolloutOf(strings.Repeat("OO ", 5000), "100%"))
	if plan.Outdated != 5000 || len(plan.Delete) != MaxDeletions || len(plan.Restarting) != MaxDeletions {
		t.Errorf("of %d outdated nodes, %d are taken and %d pods deleted", plan.Outdated, len(plan.Restarting), len(plan.Delete))
	}
}

// rollingFleet is what a roll acts on. seen is the cache, which may lag.
type rollingFleet struct {
	Rollout
	seen  []Host
	limit int
	made  int
	// disturbed are the nodes that have lost a pod to the roll, and have not been ready since.
	disturbed map[string]bool
}

func (f *rollingFleet) pods(host int) []*Pod {
	return []*Pod{&f.Hosts[host].Controller, &f.Hosts[host].OVS}
}

// pass stores the plan, and carries it out unless it crashes first.
func (f *rollingFleet) pass(t *rapid.T, crash bool) {
	state := f.Rollout
	state.Hosts = f.seen
	plan := Roll(state)
	if f.Restarting = plan.Restarting; crash {
		return
	}
	for i, host := range f.Hosts {
		for _, pod := range f.pods(i) {
			if !slices.Contains(plan.Delete, pod.Name) {
				continue
			}
			if f.Paused || f.seen[i].outOfReach() || !pod.Outdated || !slices.Contains(restarting(f.Restarting), host.Name) {
				t.Fatalf("%s is deleted in %+v", pod.Name, state)
			}
			*pod, f.disturbed[host.Name] = Pod{}, true
		}
	}
	if len(f.disturbed) > f.limit {
		t.Fatalf("%v are disturbed at once", f.disturbed)
	}
}

// mend gives a node the pods that it lacks, and lets them become ready.
func (f *rollingFleet) mend(host int) {
	for _, pod := range f.pods(host) {
		if pod.Ready = true; pod.Name == "" {
			f.made++
			pod.Name = fmt.Sprint("new", f.made)
		}
	}
	delete(f.disturbed, f.Hosts[host].Name)
}

func TestRollStaysWithinItsLimitAndEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size, limit := rapid.IntRange(1, 6).Draw(t, "nodes"), rapid.IntRange(1, 3).Draw(t, "limit")
		f := &rollingFleet{Rollout: rolloutOf(strings.Repeat("OO ", size), fmt.Sprint(limit)), limit: limit, disturbed: map[string]bool{}}
		f.seen = slices.Clone(f.Hosts)
		node, which := rapid.IntRange(0, size-1), rapid.IntRange(0, 1)
		t.Repeat(map[string]func(*rapid.T){
			"pass":  func(t *rapid.T) { f.pass(t, false) },
			"crash": func(t *rapid.T) { f.pass(t, true) },
			"see":   func(*rapid.T) { f.seen = slices.Clone(f.Hosts) },
			"mend":  func(t *rapid.T) { f.mend(node.Draw(t, "node")) },
			"fail":  func(t *rapid.T) { f.pods(node.Draw(t, "node"))[which.Draw(t, "pod")].Ready = false },
			"die":   func(t *rapid.T) { f.Hosts[node.Draw(t, "node")].Down = rapid.Bool().Draw(t, "down") },
			"taint": func(t *rapid.T) {
				// Nodes are read live.
				i, tainted := node.Draw(t, "node"), rapid.Bool().Draw(t, "tainted")
				f.Hosts[i].Tainted, f.seen = tainted, slices.Clone(f.Hosts)
			},
			"lose the Southbound": func(t *rapid.T) {
				f.Paused = rapid.Bool().Draw(t, "noticed")
				for i := range f.Hosts {
					f.Hosts[i].Controller.Ready = false
				}
			},
			"resume": func(*rapid.T) { f.Paused = false },
			"change the spec": func(t *rapid.T) {
				changed := which.Draw(t, "DaemonSet")
				for i := range f.Hosts {
					pod := f.pods(i)[changed]
					pod.Outdated = pod.Name != ""
				}
				f.seen = slices.Clone(f.Hosts)
			},
		})

		// The nodes that are down stay so, unless the roll waits for them.
		f.Paused = false
		for range 2*size + 2 {
			for i := range f.Hosts {
				f.Hosts[i].Down = f.Hosts[i].Down && !slices.Contains(restarting(f.Restarting), f.Hosts[i].Name)
				f.mend(i)
			}
			f.seen = slices.Clone(f.Hosts)
			f.pass(t, false)
		}
		if plan := Roll(f.Rollout); len(plan.Restarting) > 0 || plan.Outdated != len(plan.Down)+len(plan.Tainted) {
			t.Fatalf("it ends with %+v", plan)
		}
	})
}
