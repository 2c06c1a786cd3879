package upgrade

import (
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

const (
	chassisFirst = v1alpha1.UpgradeChassisFirst
	centralFirst = v1alpha1.UpgradeCentralFirst

	rolls    = "RollingMembers, RollingRelays, "
	converts = "Converting, convert Northbound, convert Southbound, "
)

func TestUpgrades(t *testing.T) {
	// at starts an upgrade of both resources to "new", and changes something in the phase.
	at := func(phase v1alpha1.UpgradePhase, change func(*cloud)) func(*cloud) {
		return func(c *cloud) {
			c.wanted, c.chassisWanted = "new", "new"
			c.run(phase)
			c.story = nil
			change(c)
		}
	}
	both := func(image string) func(*cloud) { return func(c *cloud) { c.wanted, c.chassisWanted = image, image } }
	afterOneConversion := func(change func(*cloud)) func(*cloud) {
		return at(v1alpha1.UpgradeConverting, func(c *cloud) {
			for c.pass(true).Act != Convert {
				c.pass(false)
			}
			c.story = nil
			change(c)
		})
	}

	for name, c := range map[string]struct {
		order  v1alpha1.UpgradeOrder
		change func(*cloud)
		// story is from the change on. waiting ends the last message.
		story, installed, waiting string
		stalled                   bool
	}{
		"nothing changes": {change: func(*cloud) {}, installed: "old"},
		"chassis go first": {
			change: both("new"), installed: "new",
			story: "BackingUp, backup, AwaitingChassis, chassis, " + rolls + converts + "RollingNorthd",
		},
		"the central goes first": {
			order: centralFirst, change: both("new"), installed: "new",
			story: "BackingUp, backup, PinningChassis, " + rolls + converts + "RollingNorthd, ChassisFollowing, chassis",
		},
		"a patch level needs neither order nor conversion": {
			order: centralFirst, change: both("old-patch"), installed: "old-patch",
			story: "BackingUp, backup, " + rolls + "RollingNorthd, chassis",
		},
		"only the schema that is older is converted": {
			change: both("lts"), installed: "lts",
			story: "BackingUp, backup, AwaitingChassis, chassis, " + rolls + "Converting, convert Northbound, RollingNorthd",
		},
		"a chassis may have another image of the release": {
			change: func(c *cloud) { c.wanted, c.chassisWanted = "new", "new-copy" }, installed: "new",
			story: "BackingUp, backup, AwaitingChassis, chassis, " + rolls + converts + "RollingNorthd",
		},
		"a chassis keeps its image": {
			change: func(c *cloud) { c.wanted = "lts" }, installed: "old", stalled: true, story: "BackingUp, backup, AwaitingChassis",
			waiting: "stays on old and waits for OVNChassis edge, whose spec.image is still old. spec.upgrade.order: CentralFirst is the other way",
		},
		"a long-term release is skipped": {
			change: func(c *cloud) { c.wanted = "new" }, installed: "old", stalled: true, story: "BackingUp, backup, AwaitingChassis",
			waiting: "the only one that OVN supports for an upgrade that skips 24.03",
		},
		"a pinned chassis keeps its image": {
			order: centralFirst, change: func(c *cloud) { c.wanted = "new" }, installed: "new", stalled: true,
			story:   "BackingUp, backup, PinningChassis, " + rolls + converts + "RollingNorthd, ChassisFollowing",
			waiting: "until they run OVN 25.03; waiting for OVNChassis edge, whose spec.image is still old",
		},
		"a chassis without nodes is not waited for": {
			change: func(c *cloud) { c.wanted, c.chassis.Status.Nodes[0].Leaving = "new", true }, installed: "new",
			story: "BackingUp, backup, AwaitingChassis, " + rolls + converts + "RollingNorthd",
		},
		"an installed version that is not known counts as another release": {
			change: func(c *cloud) { c.wanted, c.status.InstalledVersion = "old-patch", "" }, installed: "old-patch",
			story: "BackingUp, backup, AwaitingChassis, " + rolls + "RollingNorthd",
		},
		"the order is changed while the central waits": {
			change: at(v1alpha1.UpgradeAwaitingChassis, func(c *cloud) { c.order = centralFirst }), installed: "new",
			story: "PinningChassis, " + rolls + converts + "RollingNorthd, ChassisFollowing, chassis",
		},
		"and the other way": {
			order: centralFirst, change: at(v1alpha1.UpgradePinningChassis, func(c *cloud) { c.order = chassisFirst }), installed: "new",
			story: "AwaitingChassis, chassis, " + rolls + converts + "RollingNorthd",
		},
		"a backup that has grown old is taken again": {
			change: at(v1alpha1.UpgradeAwaitingChassis, func(c *cloud) { c.now = c.now.Add(BackupLifetime + time.Second) }), installed: "new",
			story: "chassis, " + rolls + "Converting, backup, convert Northbound, convert Southbound, RollingNorthd",
		},
		"but not between two conversions": {
			change: afterOneConversion(func(c *cloud) { c.now = c.now.Add(time.Hour) }), installed: "new",
			story: "convert Southbound, RollingNorthd",
		},
		"without a backup nothing is touched": {
			change: func(c *cloud) { c.wanted, c.silent, c.skipBackupOf = "old-patch", true, "lts" }, installed: "old",
			story: "BackingUp", waiting: "waiting for the backup",
		},
		"unless it is waived": {
			change: func(c *cloud) { c.wanted, c.silent, c.skipBackupOf = "old-patch", true, "old-patch" }, installed: "old",
			story: "BackingUp, RollingMembers", waiting: "to run the image and be healthy",
		},
		"put back before a member has changed": {
			order: centralFirst, change: at(v1alpha1.UpgradePinningChassis, both("old")), installed: "old", story: "RollingNorthd",
		},
		"put back before a conversion": {
			order: centralFirst, change: at(v1alpha1.UpgradeConverting, both("old")), installed: "old", story: rolls + "RollingNorthd",
		},
		"put back after one": {
			change: afterOneConversion(both("old")), installed: "old", waiting: "it goes no further while spec.image is old",
		},
		"put back after one of which nothing was heard": {
			change: afterOneConversion(func(c *cloud) { c.wanted, c.silent = "old", true }), installed: "old", waiting: "while spec.image is old",
		},
		"a third image while the members roll": {
			order: centralFirst, change: at(v1alpha1.UpgradeRollingMembers, both("old-patch")), installed: "old-patch",
			story: "BackingUp, backup, " + rolls + "RollingNorthd, chassis",
		},
		"a third image while pinned chassis have yet to follow": {
			order: centralFirst, change: at(v1alpha1.UpgradeChassisFollowing, both("new-copy")), installed: "new-copy",
			story: "BackingUp, backup, " + rolls + "RollingNorthd, ChassisFollowing, chassis",
		},
		"a restore brings an older schema": {
			change: func(c *cloud) { c.stored.Southbound = "20.1.0" }, installed: "old",
			story: "BackingUp, backup, " + rolls + "Converting, convert Southbound, RollingNorthd",
		},
		"also while northd rolls": {
			change: at(v1alpha1.UpgradeRollingNorthd, func(c *cloud) { c.stored.Northbound = "7.0.0" }), installed: "new", story: "convert Northbound",
		},
		"a newer schema is left alone": {change: func(c *cloud) { c.stored.Northbound = "99.0.0" }, installed: "old"},
	} {
		t.Run(name, func(t *testing.T) {
			cloud := newCloud("old", c.order)
			c.change(cloud)
			last := cloud.run("")
			if story := strings.Join(cloud.story, ", "); story != c.story {
				t.Errorf("the story is\n%s, not\n%s", story, c.story)
			}
			if last.InstalledImage != c.installed || last.Stalled != c.stalled || !strings.HasSuffix(last.Waiting, c.waiting) || (last.Upgrade == nil) != (c.waiting == "") {
				t.Errorf("it ends with %+v, %+v", last, last.Upgrade)
			}
			if last.Upgrade == nil && cloud.nodePinned {
				t.Error("the pin has stayed")
			}
		})
	}
}

func TestNodesWithoutThePinAreNamed(t *testing.T) {
	u := &v1alpha1.UpgradeStatus{Image: Image{Reference: "new"}, Version: "25.03.0", PinnedBelow: "25.03"}
	chassis := func(name, version string, pinned bool, nodes ...v1alpha1.OVNChassisNodeStatus) Chassis {
		c := Chassis{OVNChassis: &v1alpha1.OVNChassis{Status: v1alpha1.OVNChassisStatus{InstalledVersion: version, VersionPinned: pinned, Nodes: nodes}}}
		c.Name = name
		return c
	}
	type node = v1alpha1.OVNChassisNodeStatus
	got := unpinned(u, []Chassis{
		chassis("ahead", "25.03.1", false, node{Name: "a"}),
		chassis("done", "23.03.1", true, node{Name: "b"}, node{Name: "c", ConfigPending: true, Leaving: true}),
		chassis("busy", "23.03.1", true, node{Name: "d"}, node{Name: "e", ConfigPending: true}),
		chassis("suspended", "", false, node{Name: "1"}, node{Name: "2"}, node{Name: "3"}, node{Name: "4"}, node{Name: "5"}, node{Name: "6"}),
	})
	if want := "OVNChassis busy (e), OVNChassis suspended (1, 2, 3, 4, 5, and more)"; got != want {
		t.Errorf("got %q", got)
	}
}

func TestVersions(t *testing.T) {
	for answer, want := range map[string]string{
		"ovn-northd 25.03.0\nOpen vSwitch Library 3.5.0\n": "25.03.0",
		"ovn-controller 24.03.2-20.el9":                    "24.03.2",
		"ovn-northd\nSB DB Schema 20.41.0":                 "",
	} {
		if got := ParseVersion(answer); got != want {
			t.Errorf("%q: got %q", answer, got)
		}
	}
	for pair, want := range map[[2]string]string{
		{"23.03.1", "24.03.5"}: "", {"23.09.0", "24.09.0"}: "24.03", {"24.03.0", "26.03.2"}: "", {"22.03.0", "26.03.2"}: "24.03", {"", "26.03.2"}: "",
	} {
		if got := skipsLTS(pair[0], pair[1]); got != want {
			t.Errorf("%v: got %q", pair, got)
		}
	}
}
