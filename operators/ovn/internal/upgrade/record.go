package upgrade

import (
	"cmp"
	"slices"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// Image is an image with its defaults resolved.
type Image = v1alpha1.AcceptedImage

// Record is what a central's status keeps about images. It is all the memory that an upgrade has.
type Record struct {
	Accepted                         Image
	InstalledImage, InstalledVersion string
	Upgrade                          *v1alpha1.UpgradeStatus
}

// RecordOf reads a status, given the image that the spec resolves to.
func RecordOf(status *v1alpha1.OVNCentralStatus, wanted Image) Record {
	r := Record{status.AcceptedImage, status.InstalledImage, status.InstalledVersion, status.Upgrade.DeepCopy()}
	if r.InstalledImage == "" && r.Upgrade == nil {
		// Before the first rollout has ended there is nothing to protect.
		r.Accepted = wanted
	}
	// An earlier operator recorded only what it had installed.
	r.Accepted = Image{Reference: cmp.Or(r.Accepted.Reference, r.InstalledImage), PullPolicy: cmp.Or(r.Accepted.PullPolicy, wanted.PullPolicy)}

	// Another pull policy is no upgrade.
	images := []*Image{&r.Accepted}
	if r.Upgrade != nil {
		images = append(images, &r.Upgrade.Image, &r.Upgrade.Origin.Image)
	}
	for _, image := range images {
		if image.Reference == wanted.Reference {
			*image = wanted
		}
	}
	return r
}

// Store writes the record into a status.
func (r Record) Store(status *v1alpha1.OVNCentralStatus) {
	status.AcceptedImage, status.InstalledImage, status.InstalledVersion, status.Upgrade = r.Accepted, r.InstalledImage, r.InstalledVersion, r.Upgrade
}

// Target is the image that the central is on, or on its way to.
func (r Record) Target() Image {
	if r.Upgrade == nil {
		return r.Accepted
	}
	return r.Upgrade.Image
}

// Relays is the image of the relays.
func (r Record) Relays() Image { return r.imageFrom(v1alpha1.UpgradeRollingRelays) }

// Northd is the image of northd.
func (r Record) Northd() Image { return r.imageFrom(v1alpha1.UpgradeRollingNorthd) }

func (r Record) imageFrom(phase v1alpha1.UpgradePhase) Image {
	if r.Upgrade != nil && !r.reached(phase) {
		return r.Upgrade.Origin.Image
	}
	return r.Target()
}

func (r Record) reached(phase v1alpha1.UpgradePhase) bool {
	order := []v1alpha1.UpgradePhase{
		v1alpha1.UpgradeBackingUp, v1alpha1.UpgradeAwaitingChassis, v1alpha1.UpgradePinningChassis, v1alpha1.UpgradeRollingMembers,
		v1alpha1.UpgradeRollingRelays, v1alpha1.UpgradeConverting, v1alpha1.UpgradeRollingNorthd, v1alpha1.UpgradeChassisFollowing,
	}
	return slices.Index(order, r.Upgrade.Phase) >= slices.Index(order, phase)
}

// Stored is the newest that each database's schema can be: a conversion of which nothing was heard may have been made.
func (r Record) Stored(databases Databases) Schemas {
	if r.Upgrade != nil && r.Upgrade.Conversion != nil {
		if db := databases.named(r.Upgrade.Conversion.Database); db.Offered == "" {
			db.Stored = r.Upgrade.Conversion.Version
		}
	}
	return Schemas{databases.Northbound.Stored, databases.Southbound.Stored}
}

// converted reports whether a schema may be newer than it was at the upgrade's origin.
func (r Record) converted(databases Databases) bool {
	origin := r.Upgrade.Origin
	return Downgrade(r.Stored(databases), Schemas{origin.NorthboundSchema, origin.SouthboundSchema}) != ""
}

// PutBack turns an upgrade around if the spec names its origin again. That needs neither a check nor a backup, and is
// possible until a schema is converted.
func (r Record) PutBack(wanted Image, databases Databases, now time.Time) (Record, bool) {
	if r.Upgrade == nil || r.reached(v1alpha1.UpgradeChassisFollowing) || wanted.Reference != r.Upgrade.Origin.Image.Reference || r.converted(databases) {
		return r, false
	}
	phase := v1alpha1.UpgradeRollingMembers
	if r.Accepted.Reference == wanted.Reference {
		phase = v1alpha1.UpgradeRollingNorthd
	}
	r = r.Begin(wanted, r.InstalledVersion, databases, now)
	return r.enter(phase, now), true
}

// Begin starts an upgrade to an image that has passed its check. It takes the place of one that is under way.
func (r Record) Begin(image Image, version string, databases Databases, now time.Time) Record {
	stored := r.Stored(databases)
	next := &v1alpha1.UpgradeStatus{
		Phase: v1alpha1.UpgradeBackingUp, Since: metav1.NewTime(now), Image: image, Version: version,
		Origin: v1alpha1.UpgradeOrigin{Image: r.Accepted, NorthboundSchema: stored.Northbound, SouthboundSchema: stored.Southbound},
	}
	if before := r.Upgrade; before != nil {
		// The northd of the upgrade before may still run.
		next.PinnedBelow, next.Conversion = before.PinnedBelow, before.Conversion.DeepCopy()
		if r.reached(v1alpha1.UpgradeChassisFollowing) {
			next.Origin.PinnedBelow = before.PinnedBelow
		} else {
			next.Origin = before.Origin
		}
	}
	r.Upgrade = next
	return r
}

// enter changes the upgrade in place.
func (r Record) enter(phase v1alpha1.UpgradePhase, now time.Time) Record {
	if r.Upgrade.Phase != phase {
		r.Upgrade.Phase, r.Upgrade.Since = phase, metav1.NewTime(now)
	}
	if phase == v1alpha1.UpgradeRollingMembers {
		r.Accepted = r.Upgrade.Image
	}
	return r
}
