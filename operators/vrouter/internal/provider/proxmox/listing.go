package proxmox

import "time"

const (
	statusRunning, statusStopped = "running", "stopped"
	// uptimeSlack covers the age of a listing's figures, which each node reports every ten seconds.
	uptimeSlack = 20 * time.Second
)

// resource is an entry of /cluster/resources. With go-proxmox's type, one guest's fractional maxcpu would fail the list.
type resource struct {
	VMID   int32  `json:"vmid"`
	Type   string `json:"type"`
	Node   string `json:"node"`
	Status string `json:"status"`
	Uptime int64  `json:"uptime"`
}

// placement is what a listing says of one VM.
type placement struct {
	node, status string
	uptime       time.Duration
	// since is when the VM was first listed with this node, status and QEMU process.
	since time.Time
}

// listing is the answer to one request for the cluster's VMs. It is never changed.
type listing struct {
	asked, answered time.Time
	endpoint        string
	vms             map[int32]placement
}

// follow makes the listing that comes after another, and names the VMs that came, went, moved, stopped or were
// started anew in between.
func (before listing) follow(resources []resource, answered time.Time) (listing, []int32) {
	next := listing{answered: answered, vms: make(map[int32]placement, len(resources))}
	var changed []int32
	for _, resource := range resources {
		if resource.Type != "qemu" {
			continue
		}
		vmid := resource.VMID
		now := placement{node: resource.Node, status: resource.Status, uptime: time.Duration(resource.Uptime) * time.Second, since: answered}
		if was, known := before.vms[vmid]; known && now.continues(was, answered.Sub(before.answered)) {
			now.since = was.since
		} else {
			changed = append(changed, vmid)
		}
		next.vms[vmid] = now
	}
	for vmid := range before.vms {
		if _, stays := next.vms[vmid]; !stays {
			changed = append(changed, vmid)
		}
	}
	return next, changed
}

// continues tells whether this is still the same QEMU process. A wrong no costs one probe and never an apply, because
// only the guest's boot ID tells a reboot from a live migration.
func (p placement) continues(was placement, elapsed time.Duration) bool {
	if p.node != was.node || p.status != was.status {
		return false
	}
	return p.status != statusRunning || p.uptime >= max(was.uptime, elapsed-time.Second, was.uptime+elapsed-uptimeSlack)
}
