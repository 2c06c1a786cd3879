package upgrade

import (
	"fmt"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// maxNamedNodes keeps a message about a large fleet readable.
const maxNamedNodes = 5

// Chassis is an OVNChassis of the central, and the image that its spec resolves to.
type Chassis struct {
	*v1alpha1.OVNChassis
	Wanted string
}

// HoldsChassis reports whether the chassis must keep their image, given the one that the central's spec resolves to.
func HoldsChassis(central *v1alpha1.OVNCentralStatus, wanted string) bool {
	switch u := central.Upgrade; {
	case u == nil:
		return wanted != central.InstalledImage
	case u.Phase == v1alpha1.UpgradeChassisFollowing:
		// Their nodes stand still until they have followed.
		return false
	case wanted != u.Image.Reference:
		return true
	default:
		return wanted != central.InstalledImage && u.Phase != v1alpha1.UpgradeAwaitingChassis
	}
}

// Pins reports whether a chassis must pin its nodes. The upgrade may be nil.
func Pins(u *v1alpha1.UpgradeStatus, chassis *v1alpha1.OVNChassis) bool {
	return u != nil && releaseOf(u, chassis) < u.PinnedBelow
}

// releaseOf is the release that all of a chassis's nodes have reached.
func releaseOf(u *v1alpha1.UpgradeStatus, chassis *v1alpha1.OVNChassis) string {
	if chassis.Status.InstalledImage == u.Image.Reference {
		return release(u.Version)
	}
	return release(chassis.Status.InstalledVersion)
}

func (c Chassis) nodes(pass func(v1alpha1.OVNChassisNodeStatus) bool) (names []string) {
	for _, node := range c.Status.Nodes {
		if !node.Leaving && pass(node) {
			names = append(names, node.Name)
		}
	}
	return names
}

// withNodes leaves out the chassis that have nothing to upgrade.
func withNodes(all []Chassis) []Chassis {
	return slices.DeleteFunc(slices.Clone(all), func(c Chassis) bool {
		return len(c.nodes(func(v1alpha1.OVNChassisNodeStatus) bool { return true })) == 0
	})
}

// behind describes the chassis that have not reached the release. One that is on its way to yet another image counts
// too, since that may be an older one. stuck says that the spec of one asks for no change.
func behind(u *v1alpha1.UpgradeStatus, all []Chassis, wanted string) (described string, stuck bool) {
	var parts []string
	for _, c := range withNodes(all) {
		switch {
		case c.Wanted != c.Status.InstalledImage:
			parts = append(parts, fmt.Sprintf("OVNChassis %s, which has yet to roll out %s", c.Name, c.Wanted))
		case releaseOf(u, c.OVNChassis) < wanted:
			parts, stuck = append(parts, fmt.Sprintf("OVNChassis %s, whose spec.image is still %s", c.Name, c.Wanted)), true
		}
	}
	return strings.Join(parts, ", and "), stuck
}

// unpinned describes the chassis that must pin their nodes, and have not shown that all have the pin.
func unpinned(u *v1alpha1.UpgradeStatus, all []Chassis) string {
	var parts []string
	for _, c := range withNodes(all) {
		lacking := c.nodes(func(node v1alpha1.OVNChassisNodeStatus) bool { return node.ConfigPending || !c.Status.VersionPinned })
		if len(lacking) > maxNamedNodes {
			lacking = append(lacking[:maxNamedNodes], "and more")
		}
		if Pins(u, c.OVNChassis) && len(lacking) > 0 {
			parts = append(parts, fmt.Sprintf("OVNChassis %s (%s)", c.Name, strings.Join(lacking, ", ")))
		}
	}
	return strings.Join(parts, ", ")
}
