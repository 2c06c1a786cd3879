package rollout

import (
	"fmt"
	"slices"
)

// candidates are the due routers that may go next, in order. Two kinds go ahead of the rest: members of the last batch
// that only a write can get to Applied, since the gate would wait for them for ever, and failed routers, since no
// healthy one is risked while they are broken.
func (p *plan) candidates() []int {
	var stuck, failed, due []int
	for i, r := range p.Routers {
		if !r.Due || !p.trial.admits(r.Target) {
			continue
		}
		due = append(due, i)
		if r.State == Failed {
			failed = append(failed, i)
		}
		if p.batch.Has(r.Target) && r.State != InFlight && r.State != Applied {
			stuck = append(stuck, i)
		}
	}
	switch {
	case p.checksHealth() && len(stuck) > 0:
		return stuck
	case p.checksHealth() && len(failed) > 0:
		return failed
	default:
		return due
	}
}

// pick chooses the routers to write, or says which router keeps the first of them out. While the gate is closed it
// only writes members of the last batch again, and only if one of them is next.
func (p *plan) pick(candidates []int, gateClosed bool) (picked []int, awaited string) {
	size, trial, busy := p.Spec.BatchOf(len(p.Routers)), p.trial.clone(), p.occupancy()
	room := size
	if gateClosed && p.checksHealth() {
		room -= p.count(func(r Router) bool { return r.State == InFlight && p.batch.Has(r.Target) })
	}
	for _, i := range candidates {
		r := p.Routers[i]
		if rival, shared, found := busy.rivalOf(i, p.groupsOf(r)); found {
			if awaited == "" {
				awaited = fmt.Sprintf("VRouterConfig %q, which is in flight and shares %s with target %q", p.Routers[rival].Config, shared, r.Target)
			}
			continue
		}
		waitsForGate := gateClosed && !p.batch.Has(r.Target)
		if len(picked) == size || waitsForGate && len(picked) == 0 {
			break
		}
		takesRoom := !gateClosed || r.State != InFlight
		if waitsForGate || takesRoom && room <= 0 || !trial.admits(r.Target) {
			continue
		}
		if takesRoom {
			room--
		}
		trial.enlist(r.Target)
		busy.enter(i, p.groupsOf(r))
		picked = append(picked, i)
	}
	return picked, awaited
}

// groupsOf spells the labels, as KEY=VALUE, that a router may not share with another in flight.
func (p *plan) groupsOf(r Router) []string {
	var groups []string
	for _, key := range p.Spec.AntiAffinityLabels {
		if value, labelled := r.Labels[key]; labelled {
			groups = append(groups, key+"="+value)
		}
	}
	return groups
}

// occupancy lists the routers in flight in each group.
type occupancy map[string][]int

// occupancy also counts a router that no write set off, such as one that has rebooted.
func (p *plan) occupancy() occupancy {
	busy := occupancy{}
	for i, r := range p.Routers {
		if r.State == InFlight {
			busy.enter(i, p.groupsOf(r))
		}
	}
	return busy
}

func (o occupancy) enter(router int, groups []string) {
	for _, group := range groups {
		o[group] = append(o[group], router)
	}
}

func (o occupancy) rivalOf(router int, groups []string) (rival int, shared string, found bool) {
	for _, group := range groups {
		if at := slices.IndexFunc(o[group], func(other int) bool { return other != router }); at >= 0 {
			return o[group][at], group, true
		}
	}
	return 0, "", false
}
