package nodes

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// machine is a simulated node, and what the databases hold of it.
type machine struct {
	id     string
	labels labels.Set
	down   bool
	// podOf names the chassis whose pods are past their init containers, and applied is what was last written here.
	podOf, applied string
	registered     bool
}

type simulatedJob struct {
	Job
	entry Entry
}

// simulatedChassis is one OVNChassis and its children.
type simulatedChassis struct {
	*v1alpha1.OVNChassis
	remote  string
	entries map[string]Entry
	jobs    map[Work]simulatedJob
}

// simulation plays the kubelets, the Job controller and the databases for two chassis of one central.
type simulation struct {
	*rapid.T
	machines map[string]*machine
	chassis  []*simulatedChassis
	uids     int
}

func newSimulation(t *rapid.T) *simulation {
	s := &simulation{T: t, machines: map[string]*machine{}}
	for _, name := range []string{"a", "b", "c"} {
		s.machines[name] = &machine{labels: labels.Set{}}
	}
	for _, name := range []string{"first", "second"} {
		chassis := chassisWith(name)
		chassis.Spec.NodeSelector = map[string]string{name: "true"}
		chassis.Spec.Gateway = &v1alpha1.OVNGatewaySpec{NodeSelector: map[string]string{"gateway": "true"}}
		s.chassis = append(s.chassis, &simulatedChassis{OVNChassis: chassis, jobs: map[Work]simulatedJob{}})
	}
	return s
}

func (s *simulation) pass(c *simulatedChassis, retry bool) Plan {
	census := Census{Chassis: c.OVNChassis, Shared: Shared{Remote: c.remote}, Selected: map[string]labels.Set{}, Rows: map[string][]string{}}
	for name, m := range s.machines {
		if selects(c.Spec.NodeSelector, m.labels) {
			census.Selected[name], census.Rows[name] = m.labels, nil
		}
	}
	for _, other := range s.chassis {
		if other != c {
			census.Others = append(census.Others, *other.OVNChassis)
		}
	}
	fleet := Fleet{NorthboundPublished: true, Retry: retry}
	c.entries = map[string]Entry{}
	for _, member := range Assign(census).Members {
		m := s.machines[member.Record.Name]
		c.entries[member.Record.Name] = member.Entry
		fleet.Nodes = append(fleet.Nodes, Node{
			Member: member, Down: m.down, Started: m.podOf == c.Name, HasPods: m.podOf == c.Name,
			HasSuccessor: HasSuccessor(c.OVNChassis, census.Others, m.labels),
		})
	}
	for _, job := range c.jobs {
		job.Outdated = job.Task == Apply && job.entry.Hash() != c.entries[job.Node].Hash()
		fleet.Jobs = append(fleet.Jobs, job.Job)
	}

	plan := Maintain(fleet)
	for _, work := range plan.Remove {
		delete(c.jobs, work)
	}
	for _, work := range plan.Start {
		s.checkStart(c, work)
		s.uids++
		c.jobs[work] = simulatedJob{Job: Job{Work: work, UID: fmt.Sprint(s.uids)}, entry: c.entries[work.Node]}
	}
	c.Status.Nodes = Roster{Members: plan.Members}.Records()
	return plan
}

func (s *simulation) checkStart(c *simulatedChassis, work Work) {
	m, entry := s.machines[work.Node], c.entries[work.Node]
	_, exists := c.jobs[work]
	switch {
	case exists:
		s.Fatalf("%v is started twice", work)
	case work.Task == Apply && (m.down || entry.Leaving):
		s.Fatalf("%v is started on a node that is down or leaving", work)
	case work.Task == Evacuate && entry.Gateway:
		s.Fatalf("%v is started on a gateway", work)
	case work.Task == Deregister && (m.podOf != "" || !entry.Leaving):
		s.Fatalf("%v is started on a node that is in use", work)
	}
}

// endJob ends the Job if it is running and its node can run it.
func (s *simulation) endJob(c *simulatedChassis, work Work, state JobState) {
	job, exists := c.jobs[work]
	m := s.machines[work.Node]
	if !exists || job.State != Running || work.Task == Apply && m.down {
		return
	}
	job.State = state
	c.jobs[work] = job
	switch {
	case state == Succeeded && work.Task == Apply && m.podOf == c.Name:
		m.applied = job.entry.Hash()
	case state == Succeeded && work.Task == Deregister:
		// A live ovn-controller registers again.
		m.registered = m.podOf != ""
	}
}

// syncPods stops the pods that a node should not run, and starts or restarts those that have an entry.
func (s *simulation) syncPods(name string, restart bool) {
	m := s.machines[name]
	for _, c := range s.chassis {
		entry, held := c.entries[name]
		switch {
		case m.down:
		case !selects(c.Spec.NodeSelector, m.labels):
			if m.podOf == c.Name && entry.Leaving {
				m.podOf = ""
			}
		case !held || entry.Leaving, m.podOf == c.Name && !restart:
		case m.podOf != "" && m.podOf != c.Name:
			s.Fatalf("%s starts on node %s beside %s", c.Name, name, m.podOf)
		case m.id != "" && m.id != entry.SystemID:
			s.Fatalf("node %s was %s and is %s", name, m.id, entry.SystemID)
		default:
			m.id, m.podOf, m.applied, m.registered = entry.SystemID, c.Name, entry.Hash(), true
		}
	}
}

// settle lets everything that can still happen succeed.
func (s *simulation) settle() {
	for range 12 {
		for _, c := range s.chassis {
			s.pass(c, true)
			for work := range c.jobs {
				s.endJob(c, work, Succeeded)
			}
			for name := range s.machines {
				s.syncPods(name, false)
			}
		}
	}
}

func (s *simulation) checkSettled() {
	for name, m := range s.machines {
		if m.down {
			continue
		}
		holders, selectors := 0, 0
		for _, c := range s.chassis {
			if selects(c.Spec.NodeSelector, m.labels) {
				selectors++
			}
			i := slices.IndexFunc(c.Status.Nodes, func(r Record) bool { return r.Name == name })
			if i < 0 {
				continue
			}
			holders++
			record, entry := c.Status.Nodes[i], c.entries[name]
			if record.Leaving || record.ConfigPending || record.Gateway != entry.Gateway || record.ConfigHash != entry.Hash() || m.applied != entry.Hash() {
				s.Fatalf("node %s is %+v, recorded as %+v, and should have %+v", name, *m, record, entry)
			}
		}
		if holders != min(selectors, 1) || m.registered != (selectors > 0) {
			s.Fatalf("node %s is %+v, selected by %d and held by %d", name, *m, selectors, holders)
		}
	}
	for _, c := range s.chassis {
		if plan := s.pass(c, false); len(plan.Start)+len(plan.Remove)+len(plan.Finished)+len(plan.Failed)+len(plan.Busy) > 0 {
			s.Fatalf("%s is not quiet: %+v", c.Name, plan)
		}
	}
}

func TestEveryHistorySettles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := newSimulation(t)
		node, chassis := rapid.SampledFrom(slices.Sorted(maps.Keys(s.machines))), rapid.IntRange(0, len(s.chassis)-1)
		for range rapid.IntRange(20, 150).Draw(t, "steps") {
			name, c := node.Draw(t, "node"), s.chassis[chassis.Draw(t, "chassis")]
			switch rapid.SampledFrom([]string{"pass", "pods", "label", "job", "remote", "power"}).Draw(t, "step") {
			case "pass":
				s.pass(c, false)
			case "pods":
				s.syncPods(name, rapid.Bool().Draw(t, "restart"))
			case "label":
				s.machines[name].labels[rapid.SampledFrom([]string{c.Name, "gateway"}).Draw(t, "label")] = fmt.Sprint(rapid.Bool().Draw(t, "value"))
				s.pass(c, false)
			case "job":
				for _, task := range []Task{Apply, Evacuate, Deregister} {
					s.endJob(c, Work{name, task}, rapid.SampledFrom([]JobState{Succeeded, Failed}).Draw(t, "end"))
				}
			case "remote":
				c.remote = rapid.SampledFrom([]string{"", "relay"}).Draw(t, "remote")
				s.pass(c, false)
			case "power":
				s.machines[name].down = !s.machines[name].down
			}
		}
		// The nodes that are down hold up no other.
		s.settle()
		s.checkSettled()
		for _, m := range s.machines {
			m.down = false
		}
		s.settle()
		s.checkSettled()
	})
}

func changedNode(name string) Node {
	return Node{Member: Member{Record: Record{Name: name, ConfigPending: true}}, Started: true, HasPods: true}
}

func TestJobsInFlightAreCapped(t *testing.T) {
	fleet := Fleet{Jobs: []Job{{Work: Work{"0", Apply}}, {Work: Work{"1", Apply}, State: Failed, UID: "new"}, {Work: Work{"2", Apply}}}}
	for i := range 100 {
		fleet.Nodes = append(fleet.Nodes, changedNode(fmt.Sprint(i)))
	}
	fleet.Nodes[2].Down = true
	// Neither the failed Job nor that of the dead node takes a place.
	if plan := Maintain(fleet); len(plan.Start) != MaxJobsInFlight-1 || len(plan.Busy) != 98 || len(plan.NewlyFailed) != 1 {
		t.Errorf("got %+v", plan)
	}
}

func TestEvacuationFollowsTheApplyUnlessTheNodeIsDown(t *testing.T) {
	for down, want := range map[bool]Task{false: Apply, true: Evacuate} {
		node := changedNode("a")
		node.Record.Gateway, node.Down = true, down
		if plan := Maintain(Fleet{Nodes: []Node{node}, NorthboundPublished: true}); !slices.Equal(plan.Start, []Work{{"a", want}}) {
			t.Errorf("down %t: got %v, want %s", down, plan.Start, want)
		}
	}
}

func TestDeadAndLeavingGatewaysAreNoHeirs(t *testing.T) {
	gateway := func(name string, down, leaving bool) Node {
		return Node{Member: Member{Record: Record{Name: name, SystemID: name, Gateway: true}, Entry: Entry{Leaving: leaving}}, Down: down}
	}
	fleet := []Node{gateway("self", true, false), gateway("well", false, false), gateway("leaving", false, true), gateway("dead", true, false)}
	if got := UnfitGateways(fleet, "self"); !slices.Equal(got, []string{"dead", "leaving"}) {
		t.Errorf("got %v", got)
	}
}
