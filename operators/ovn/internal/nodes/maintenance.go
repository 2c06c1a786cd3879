package nodes

import "slices"

// MaxJobsInFlight bounds the Jobs that one chassis runs at once.
const MaxJobsInFlight = 16

// Task is a kind of maintenance Job.
type Task string

// The tasks, in the order in which a node goes through them.
const (
	Apply      Task = "apply"
	Evacuate   Task = "evacuate"
	Deregister Task = "chassis-del"
)

// JobState is how far a Job has come.
type JobState int

// The states of a Job.
const (
	Running JobState = iota
	Succeeded
	Failed
)

// Work names one node's Job of one kind.
type Work struct {
	Node string
	Task Task
}

// Job is a maintenance Job that exists.
type Job struct {
	Work
	UID   string
	State JobState
	// Outdated marks a Job that differs from the one that would be started now.
	Outdated bool
}

// Obstacle is why a node's maintenance cannot start.
type Obstacle int

// The obstacles.
const (
	// NoAddress means that the central has not published the Northbound address.
	NoAddress Obstacle = iota
	// NotRunning means that the node is down, or that its ovn-controller pod has not started.
	NotRunning
	// StillRunning means that a leaving node still has its pods.
	StillRunning
	// NotTakenOver means that a released node's next chassis has yet to admit it.
	NotTakenOver
)

// Node is a member, and what was observed of it.
type Node struct {
	Member
	// Down marks a node that is not Ready.
	Down bool
	// Started says that its ovn-controller pod is past the init container, which could overwrite what a Job applied.
	Started bool
	// HasPods says that a pod of either DaemonSet exists on it.
	HasPods bool
	// HasSuccessor says that another chassis of the same central selects it.
	HasSuccessor bool
}

// Fleet is all that maintenance is decided from.
type Fleet struct {
	Nodes []Node
	Jobs  []Job
	// NorthboundPublished says that an evacuation has an address to dial.
	NorthboundPublished bool
	// Retry asks for failed Jobs to be run again.
	Retry bool
}

// Plan is what to do, and where that leaves each node.
type Plan struct {
	Start, Remove []Work
	// Members are the nodes that remain, with what has been achieved recorded.
	Members []Member
	// Finished is the work whose success this plan records.
	Finished []Work
	// Failed is the work that needs a person, and NewlyFailed the part of it that no earlier plan held.
	Failed, NewlyFailed []Work
	// Busy nodes have a Job that runs, or is about to.
	Busy    []string
	Waiting map[Obstacle][]string
}

type planner struct {
	Plan
	fleet Fleet
	jobs  map[Work]Job
	// clearing marks the nodes with a Job that must be gone, or have ended, before another starts.
	clearing map[string]bool
	inFlight int
}

// Maintain moves each node one step on. No node waits for another, except for a free place among the Jobs in flight.
func Maintain(fleet Fleet) Plan {
	p := &planner{Plan: Plan{Waiting: map[Obstacle][]string{}}, fleet: fleet, jobs: map[Work]Job{}, clearing: map[string]bool{}}
	p.sortJobs()
	for _, node := range fleet.Nodes {
		reported := node.Record.FailedJobUID
		node.Record.FailedJobUID = ""
		if p.advance(&node, reported) {
			p.Members = append(p.Members, node.Member)
		}
	}
	return p.Plan
}

// sortJobs removes each Job whose result does not hold for the node as it is now, so that none is mistaken for a
// later run of the same work.
func (p *planner) sortJobs() {
	nodes := map[string]Node{}
	for _, node := range p.fleet.Nodes {
		nodes[node.Record.Name] = node
	}
	for _, job := range p.fleet.Jobs {
		node, held := nodes[job.Node]
		switch {
		case !held && job.Task == Deregister:
			// It is the only trace of the node, until its time to live ends.
		case !held, isMoot(job, node), job.State == Failed && p.fleet.Retry:
			p.Remove, p.clearing[job.Node] = append(p.Remove, job.Work), true
		case job.Outdated && job.Task == Apply && job.State == Running:
			// Its pod would outlive it for a moment, and could write after its successor.
			p.clearing[job.Node] = true
			p.inFlight++
		case job.Outdated:
			p.Remove, p.clearing[job.Node] = append(p.Remove, job.Work), true
		default:
			p.jobs[job.Work] = job
			if job.State == Running {
				p.inFlight++
			}
		}
	}
}

func isMoot(job Job, node Node) bool {
	switch job.Task {
	case Apply:
		return node.Entry.Leaving || node.Down && job.State != Succeeded
	case Evacuate:
		return node.Entry.Gateway
	default:
		return !node.Entry.Leaving
	}
}

// advance reports whether the node remains a member.
func (p *planner) advance(node *Node, reported string) bool {
	record, entry := &node.Record, node.Entry
	if !entry.Leaving && record.ConfigPending {
		_, exists := p.jobs[Work{record.Name, Apply}]
		switch {
		case !exists && (node.Down || !node.Started):
			// Its routers must not wait for it.
			p.wait(node, NotRunning)
		case !p.run(node, Apply, reported):
			return true
		default:
			record.ConfigHash, record.ConfigPending, record.Gateway = entry.Hash(), false, record.Gateway || entry.Gateway
		}
	}

	deletion, deleting := p.jobs[Work{record.Name, Deregister}]
	if entry.Leaving && node.HasSuccessor && (!deleting || deletion.State == Failed) {
		// The next chassis evacuates it, unless it stays a gateway there.
		if record.Released = !node.HasPods; record.Released {
			p.wait(node, NotTakenOver)
		} else {
			p.wait(node, StillRunning)
		}
		return true
	}
	record.Released = false

	if record.Gateway && !entry.Gateway {
		if !p.fleet.NorthboundPublished {
			p.wait(node, NoAddress)
			return true
		}
		if !p.run(node, Evacuate, reported) {
			return true
		}
		record.Gateway, record.GatewayEvacuated = false, true
	}

	switch {
	case !entry.Leaving:
		return true
	case node.HasPods:
		// A live ovn-controller would register again within a second.
		p.wait(node, StillRunning)
		return true
	default:
		return !p.run(node, Deregister, reported)
	}
}

// run sees to it that the node's Job exists, and reports whether it has succeeded.
func (p *planner) run(node *Node, task Task, reported string) bool {
	work := Work{node.Record.Name, task}
	job, exists := p.jobs[work]
	switch {
	case exists && job.State == Succeeded:
		p.Finished = append(p.Finished, work)
		return true
	case exists && job.State == Failed:
		p.Failed, node.Record.FailedJobUID = append(p.Failed, work), job.UID
		if job.UID != reported {
			p.NewlyFailed = append(p.NewlyFailed, work)
		}
		return false
	case !exists && !p.clearing[work.Node] && p.inFlight < MaxJobsInFlight:
		p.Start = append(p.Start, work)
		p.inFlight++
	}
	p.Busy = append(p.Busy, work.Node)
	return false
}

func (p *planner) wait(node *Node, obstacle Obstacle) {
	p.Waiting[obstacle] = append(p.Waiting[obstacle], node.Record.Name)
}

// UnfitGateways lists the system-ids of the gateways, other than the named node, that an evacuation must not rely on
// although they have a Chassis row.
func UnfitGateways(fleet []Node, except string) []string {
	var ids []string
	for _, node := range fleet {
		if node.Record.Gateway && node.Record.Name != except && (node.Down || node.Entry.Leaving) {
			ids = append(ids, node.Record.SystemID)
		}
	}
	slices.Sort(ids)
	return ids
}
