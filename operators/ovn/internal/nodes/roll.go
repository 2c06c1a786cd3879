package nodes

import (
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	// RestartPatience is how long a node has to become ready after the roll deleted a pod of it.
	RestartPatience = 10 * time.Minute
	// MaxDeletions keeps a pass short when a whole fleet may go at once.
	MaxDeletions = 100
)

// Restart is what status keeps of a node that the roll has taken.
type Restart = v1alpha1.RestartingNode

// Pod is a node's pod of one DaemonSet. The zero value is one that is missing.
type Pod struct {
	Name string
	// Neither holds for a pod that is being deleted.
	Outdated, Ready bool
}

// Host is a node that stays with its chassis, and what runs on it.
type Host struct {
	Name string
	// Down marks a node that is not Ready, and Tainted one on which a deleted pod would not be made again.
	Down, Tainted   bool
	OVS, Controller Pod
}

func (h Host) outdated() bool { return h.OVS.Outdated || h.Controller.Outdated }

func (h Host) ready() bool { return h.OVS.Ready && h.Controller.Ready }

func (h Host) outOfReach() bool { return h.Down || h.Tainted }

func (h Host) bare() bool { return h.OVS.Name == "" && h.Controller.Name == "" }

// nextPod names the pod to delete now, if any. ovn-controller goes first: packets flow without it, so it can prove
// the image, the node and the Southbound connection before a working Open vSwitch is stopped.
func (h Host) nextPod() string {
	switch {
	case h.outOfReach():
		return ""
	case h.Controller.Outdated:
		return h.Controller.Name
	case h.OVS.Outdated && (h.Controller.Ready || !h.OVS.Ready):
		return h.OVS.Name
	default:
		return ""
	}
}

// Rollout is all that a roll is decided from.
type Rollout struct {
	Hosts []Host
	// Restarting is what the plan before recorded.
	Restarting []Restart
	// MaxUnavailable is the spec's, and may be nil.
	MaxUnavailable *intstr.IntOrString
	// Paused forbids any deletion.
	Paused bool
	Now    time.Time
}

// RollPlan is the next step of a roll. Restarting must be stored before any pod is deleted.
type RollPlan struct {
	Restarting []Restart
	Delete     []string
	// Started are the nodes that Restarting has gained, and Overdue those that have been in it for too long.
	Started, Overdue []string
	// Ailing nodes are not ready for reasons of their own, and count against maxUnavailable.
	Ailing []string
	// Outdated counts the nodes with a pod of an earlier spec. Down and Tainted are those that are left alone.
	Outdated      int
	Down, Tainted []string
}

// Roll takes as many nodes as maxUnavailable leaves room for. A node that is down takes no room, unless it went down
// in its restart: the next might go the same way.
func Roll(r Rollout) RollPlan {
	var plan RollPlan
	recorded := map[string]Restart{}
	for _, restart := range r.Restarting {
		recorded[restart.Name] = restart
	}
	var ailing, well []Host
	for _, host := range r.Hosts {
		if host.outdated() {
			plan.Outdated++
		}
		restart, taken := recorded[host.Name]
		switch {
		case taken && (host.Down || !host.ready() || host.nextPod() != ""):
			plan.advance(r, host, restart)
		case host.Down && host.outdated():
			plan.Down = append(plan.Down, host.Name)
		case host.Tainted && host.outdated():
			plan.Tainted = append(plan.Tainted, host.Name)
		case host.outOfReach(), host.bare():
		case host.ready():
			well = append(well, host)
		default:
			ailing = append(ailing, host)
		}
	}

	// Those that ail go first. They are counted already, and the new spec may be their cure.
	limit := r.limit()
	for _, host := range ailing {
		if len(plan.Restarting) >= limit || !plan.start(r, host) {
			plan.Ailing = append(plan.Ailing, host.Name)
		}
	}
	for _, host := range well {
		if len(plan.Restarting)+len(plan.Ailing) < limit {
			plan.start(r, host)
		}
	}
	return plan
}

// limit is 1 for a value that admission would have refused.
func (r Rollout) limit() int {
	nodes, _ := intstr.GetScaledValueFromIntOrPercent(r.MaxUnavailable, len(r.Hosts), true)
	return max(nodes, 1)
}

func (p *RollPlan) start(r Rollout, host Host) bool {
	if r.Paused || host.nextPod() == "" || len(p.Delete) >= MaxDeletions {
		return false
	}
	p.Started = append(p.Started, host.Name)
	p.advance(r, host, Restart{Name: host.Name})
	return true
}

func (p *RollPlan) advance(r Rollout, host Host, restart Restart) {
	switch pod := host.nextPod(); {
	case r.Paused:
		restart.Since = nil
	case pod != "" && len(p.Delete) < MaxDeletions:
		p.Delete, restart.Since = append(p.Delete, pod), new(metav1.NewTime(r.Now))
	case restart.Since == nil:
		restart.Since = new(metav1.NewTime(r.Now))
	case r.Now.Sub(restart.Since.Time) > RestartPatience:
		p.Overdue = append(p.Overdue, host.Name)
	}
	p.Restarting = append(p.Restarting, restart)
}
