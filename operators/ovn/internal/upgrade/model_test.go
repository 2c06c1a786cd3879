package upgrade

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// catalog holds the images, under their references.
var catalog = map[string]Report{
	"old":       {Schemas{"7.0.0", "20.27.0"}, "23.03.1"},
	"old-patch": {Schemas{"7.0.0", "20.27.0"}, "23.03.3"},
	"lts":       {Schemas{"7.3.0", "20.27.0"}, "24.03.5"},
	"new":       {Schemas{"7.11.0", "20.41.0"}, "25.03.0"},
	"new-copy":  {Schemas{"7.11.0", "20.41.0"}, "25.03.0"},
}

// cloud is a central with one chassis of one node. Its parts move only when they are told to.
type cloud struct {
	now    time.Time
	status v1alpha1.OVNCentralStatus
	// These are the specs.
	wanted, chassisWanted, skipBackupOf string
	order                               v1alpha1.UpgradeOrder

	// These are the images that run.
	members, relays, northd, node string
	// given is the record whose images the workloads have.
	given  Record
	stored Schemas
	// silent databases have no leader.
	silent     bool
	chassis    v1alpha1.OVNChassis
	nodePinned bool
	snapshot   string
	backingUp  bool
	// story has each phase and act.
	story []string
}

func newCloud(image string, order v1alpha1.UpgradeOrder) *cloud {
	c := &cloud{
		now: time.Unix(1e9, 0), wanted: image, chassisWanted: image, order: order,
		members: image, relays: image, northd: image, node: image, stored: catalog[image].Schemas,
	}
	c.given = Record{Accepted: Image{Reference: image}, InstalledImage: image, InstalledVersion: catalog[image].Version}
	c.given.Store(&c.status)
	c.status.Northbound.SchemaVersion, c.status.Southbound.SchemaVersion = c.stored.Northbound, c.stored.Southbound
	c.chassis.Name, c.chassis.Status.Nodes = "edge", []v1alpha1.OVNChassisNodeStatus{{Name: "a"}}
	c.reportChassis()
	return c
}

func (c *cloud) facts() Facts {
	see := func(status *v1alpha1.DatabaseStatus, stored, offered string) Database {
		if c.silent {
			return Database{Stored: status.SchemaVersion}
		}
		status.SchemaVersion = stored
		return Database{Stored: stored, Offered: offered, Settled: c.members == c.given.Accepted.Reference}
	}
	offered := catalog[c.members]
	return Facts{
		Now: c.now, Wanted: c.wanted, Order: c.order, Snapshot: c.snapshot, SkipBackupOf: c.skipBackupOf, HasRelays: true,
		Databases: Databases{
			see(&c.status.Northbound, c.stored.Northbound, offered.Northbound), see(&c.status.Southbound, c.stored.Southbound, offered.Southbound),
		},
		RelaysSettled: c.relays == c.given.Relays().Reference, NorthdSettled: c.northd == c.given.Northd().Reference,
		Chassis: []Chassis{{c.chassis.DeepCopy(), c.chassisWanted}},
	}
}

// pass is the central's controller. One that crashes has acted, and stores nothing.
func (c *cloud) pass(crashes bool) (next Plan) {
	before, wanted := c.status.DeepCopy(), Image{Reference: c.wanted}
	c.given = RecordOf(&c.status, wanted)
	facts, report := c.facts(), catalog[c.wanted]
	turned, putBack := c.given.PutBack(wanted, facts.Databases, c.now)
	switch changed := c.wanted != c.given.Target().Reference; {
	case changed && putBack:
		next.Record = turned
	case changed && Downgrade(c.given.Stored(facts.Databases), report.Schemas) == "":
		next.Record = c.given.Begin(wanted, report.Version, facts.Databases, c.now)
	default:
		next = Decide(c.given, facts)
	}

	if c.backingUp = next.Act == BackUp; !c.backingUp {
		c.snapshot = ""
	}
	if next.Act == Convert {
		if next.Upgrade.Conversion.Database == v1alpha1.DatabaseNorthbound {
			c.stored.Northbound = catalog[c.members].Northbound
		} else {
			c.stored.Southbound = catalog[c.members].Southbound
		}
		c.story = append(c.story, "convert "+string(next.Upgrade.Conversion.Database))
	}
	if crashes {
		c.status = *before
		return next
	}
	next.Store(&c.status)
	if u := next.Upgrade; u != nil && (before.Upgrade == nil || before.Upgrade.Phase != u.Phase) {
		c.story = append(c.story, string(u.Phase))
	}
	return next
}

func (c *cloud) finishBackup() {
	if c.backingUp && c.snapshot == "" && !c.silent {
		c.snapshot, c.story = fmt.Sprint(len(c.story)), append(c.story, "backup")
	}
}

// reportChassis is the chassis's controller.
func (c *cloud) reportChassis() {
	status := &c.chassis.Status
	status.VersionPinned = Pins(c.status.Upgrade, &c.chassis)
	status.Nodes[0].ConfigPending = status.VersionPinned != c.nodePinned
	status.InstalledImage, status.InstalledVersion = c.node, catalog[c.node].Version
}

func (c *cloud) rollNode() {
	if c.node != c.chassisWanted && !HoldsChassis(&c.status, c.wanted) {
		c.node, c.story = c.chassisWanted, append(c.story, "chassis")
	}
}

// moves are all that happens by itself.
func (c *cloud) moves() map[string]func() {
	return map[string]func(){
		"backup":  c.finishBackup,
		"chassis": c.reportChassis,
		"members": func() { c.members = c.given.Accepted.Reference },
		"node":    c.rollNode,
		"northd":  func() { c.northd = c.given.Northd().Reference },
		"pin":     func() { c.nodePinned = c.chassis.Status.VersionPinned },
		"relays":  func() { c.relays = c.given.Relays().Reference },
	}
}

// run goes on until the phase is reached, or for longer than any upgrade needs.
func (c *cloud) run(until v1alpha1.UpgradePhase) (last Plan) {
	for range 40 {
		if last = c.pass(false); last.Upgrade != nil && last.Upgrade.Phase == until {
			break
		}
		for _, name := range slices.Sorted(maps.Keys(c.moves())) {
			c.moves()[name]()
		}
	}
	return last
}
