package upgrade

import (
	"fmt"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

// BackupLifetime is how old a backup may be at the first conversion. The wait for the chassis can take days.
const BackupLifetime = 15 * time.Minute

// Database is what a pass has seen of one.
type Database struct {
	// Stored is its schema's version, as last heard. Offered is that in the leader's image, and "" unless the leader
	// has just given both.
	Stored, Offered string
	// Settled means that every member runs the accepted image and is healthy, and that none is being changed.
	Settled bool
}

func (d Database) due() bool { return d.Stored != "" && older(d.Stored, d.Offered) }

// Databases are both of a central's.
type Databases struct{ Northbound, Southbound Database }

func (d *Databases) named(name v1alpha1.DatabaseName) *Database {
	if name == v1alpha1.DatabaseSouthbound {
		return &d.Southbound
	}
	return &d.Northbound
}

func (d Databases) settled() bool {
	return d.Northbound.Settled && d.Southbound.Settled && d.Northbound.Offered != "" && d.Southbound.Offered != ""
}

// due is the next conversion, or nil.
func (d Databases) due() *v1alpha1.SchemaConversion {
	for _, name := range []v1alpha1.DatabaseName{v1alpha1.DatabaseNorthbound, v1alpha1.DatabaseSouthbound} {
		if db := d.named(name); db.due() {
			return &v1alpha1.SchemaConversion{Database: name, Version: db.Offered}
		}
	}
	return nil
}

// Facts are what a pass has seen, of children that have the images of the record.
type Facts struct {
	Now time.Time
	// Wanted is the image that the spec resolves to.
	Wanted string
	Order  v1alpha1.UpgradeOrder
	Databases
	// Snapshot is what the Job of a BackUp has written, once it has succeeded.
	Snapshot string
	// SkipBackupOf is the value of the annotation that waives the backup.
	SkipBackupOf string
	HasRelays    bool
	// RelaysSettled and NorthdSettled mean that all pods have the record's image and are ready, and that a northd is active.
	RelaysSettled, NorthdSettled bool
	Chassis                      []Chassis
}

// Act is what an upgrade has done, beside giving children their images.
type Act int

// The acts.
const (
	// BackUp runs the backup Job.
	BackUp Act = iota + 1
	// Convert makes the recorded conversion.
	Convert
)

// Plan is the next record, and what to do. It has an Act only if the record that was given already called for that.
type Plan struct {
	Record
	Act Act
	// Converted is the conversion that has just been seen to be made.
	Converted *v1alpha1.SchemaConversion
	// Reason and Waiting say what the upgrade waits for. Both are "" if it has moved on, or if there is none.
	Reason, Waiting string
	// Stalled means that the wait does not end without a person.
	Stalled bool
}

// Decide takes an upgrade one step further, by at most one phase.
func Decide(r Record, f Facts) Plan {
	if r.Upgrade == nil {
		// A restore, or the claims of an earlier central, can bring an older schema.
		if f.due() != nil && f.settled() && f.Wanted == r.Accepted.Reference {
			r = r.Begin(r.Accepted, r.InstalledVersion, f.Databases, f.Now)
		}
		return Plan{Record: r}
	}
	r.Upgrade = r.Upgrade.DeepCopy()
	if made := r.Upgrade.Conversion; made != nil {
		switch db := f.named(made.Database); {
		case db.Offered == "":
		case !older(db.Stored, made.Version):
			r.Upgrade.Conversion = nil
			return Plan{Record: r, Converted: made}
		case !r.reached(v1alpha1.UpgradeConverting):
			r.Upgrade.Conversion = nil
			return Plan{Record: r}
		}
	}

	switch halted := f.Wanted != r.Upgrade.Image.Reference; {
	case halted && !r.reached(v1alpha1.UpgradeRollingNorthd):
		return r.wait(v1alpha1.ReasonUpgradeHalted, "it goes no further while spec.image is %s", f.Wanted)
	// A restore can make a conversion due in a later phase too.
	case !halted && r.reached(v1alpha1.UpgradeConverting) && f.due() != nil:
		return r.convert(f)
	}
	switch r.Upgrade.Phase {
	case v1alpha1.UpgradeBackingUp:
		if r.Upgrade.Backup == nil && !r.skipsBackup(f) {
			return r.backUp(f)
		}
		return r.orderChassis(f)
	case v1alpha1.UpgradeAwaitingChassis, v1alpha1.UpgradePinningChassis:
		return r.orderChassis(f)
	case v1alpha1.UpgradeRollingNorthd:
		return r.awaitNorthd(f)
	case v1alpha1.UpgradeChassisFollowing:
		return r.awaitFollowers(f)
	default:
		return r.awaitServers(f)
	}
}

func (r Record) wait(reason, format string, args ...any) Plan {
	return Plan{Record: r, Reason: reason, Waiting: fmt.Sprintf(format, args...)}
}

func (r Record) progress(format string, args ...any) Plan {
	return r.wait(v1alpha1.ReasonUpgradeProgressing, format, args...)
}

func (r Record) skipsBackup(f Facts) bool { return f.SkipBackupOf == r.Upgrade.Image.Reference }

func (r Record) backUp(f Facts) Plan {
	if f.Snapshot != "" {
		r.Upgrade.Backup = &v1alpha1.UpgradeBackup{Snapshot: f.Snapshot, Time: metav1.NewTime(f.Now)}
		return Plan{Record: r}
	}
	next := r.progress("waiting for the backup")
	next.Act = BackUp
	return next
}

// changesRelease takes an installed version that is not known for another release.
func (r Record) changesRelease() bool {
	return r.Upgrade.Image.Reference != r.Upgrade.Origin.Image.Reference && release(r.Upgrade.Version) != release(r.InstalledVersion)
}

// orderChassis reads the order anew on each pass, so it can be changed until the members roll.
func (r Record) orderChassis(f Facts) Plan {
	u, target := r.Upgrade, release(r.Upgrade.Version)
	pins := r.changesRelease() && f.Order == v1alpha1.UpgradeCentralFirst
	switch {
	case pins:
		u.PinnedBelow = max(u.PinnedBelow, target)
	case f.NorthdSettled:
		u.PinnedBelow = u.Origin.PinnedBelow
	}

	switch {
	case !r.changesRelease():
	case pins && u.Phase != v1alpha1.UpgradePinningChassis:
		return Plan{Record: r.enter(v1alpha1.UpgradePinningChassis, f.Now)}
	case pins:
		if lacking := unpinned(u, f.Chassis); lacking != "" {
			return r.wait(v1alpha1.ReasonWaitingForChassis, "waiting for the version pin on the nodes of %s", lacking)
		}
	case u.Phase != v1alpha1.UpgradeAwaitingChassis:
		return Plan{Record: r.enter(v1alpha1.UpgradeAwaitingChassis, f.Now)}
	default:
		if late, stuck := behind(u, f.Chassis, target); late != "" {
			next := r.wait(v1alpha1.ReasonWaitingForChassis, "chassis get OVN %s first, so the central stays on %s and waits for %s. "+
				"spec.upgrade.order: CentralFirst is the other way", target, u.Origin.Image.Reference, late)
			if lts := skipsLTS(r.InstalledVersion, u.Version); lts != "" {
				next.Waiting += ", and the only one that OVN supports for an upgrade that skips " + lts
			}
			next.Stalled = stuck
			return next
		}
	}
	return Plan{Record: r.enter(v1alpha1.UpgradeRollingMembers, f.Now)}
}

// awaitServers ends the phases from RollingMembers to Converting.
func (r Record) awaitServers(f Facts) Plan {
	next := v1alpha1.UpgradeRollingNorthd
	switch phase := r.Upgrade.Phase; {
	case !f.settled():
		return r.awaitMembers()
	case phase == v1alpha1.UpgradeRollingMembers && f.HasRelays:
		next = v1alpha1.UpgradeRollingRelays
	case phase == v1alpha1.UpgradeRollingRelays && f.HasRelays && !f.RelaysSettled:
		return r.progress("waiting for the relays to run the image")
	case f.due() != nil:
		next = v1alpha1.UpgradeConverting
	}
	return Plan{Record: r.enter(next, f.Now)}
}

func (r Record) awaitMembers() Plan {
	return r.progress("waiting for every member of both databases to run the image and be healthy")
}

// convert needs every member: Open vSwitch 3.1 cannot read the record that a later one writes for a conversion.
func (r Record) convert(f Facts) Plan {
	u, due := r.Upgrade, f.due()
	stale := u.Backup == nil || f.Now.Sub(u.Backup.Time.Time) > BackupLifetime && !r.converted(f.Databases)
	switch {
	case !f.settled():
		return r.awaitMembers()
	case stale && !r.skipsBackup(f):
		return r.backUp(f)
	case u.Conversion == nil || *u.Conversion != *due:
		u.Conversion = due
		return Plan{Record: r}
	}
	next := r.progress("converting the %s to schema %s", due.Database, due.Version)
	next.Act = Convert
	return next
}

func (r Record) awaitNorthd(f Facts) Plan {
	if !f.NorthdSettled {
		return r.progress("waiting for northd to run the image, with one replica active")
	}
	u := r.Upgrade
	if !r.changesRelease() {
		u.PinnedBelow = u.Origin.PinnedBelow
	}
	r.InstalledImage, r.InstalledVersion = u.Image.Reference, u.Version
	if u.PinnedBelow = min(u.PinnedBelow, release(u.Version)); u.PinnedBelow == "" {
		r.Upgrade = nil
		return Plan{Record: r}
	}
	return Plan{Record: r.enter(v1alpha1.UpgradeChassisFollowing, f.Now)}
}

func (r Record) awaitFollowers(f Facts) Plan {
	var pinned []Chassis
	for _, c := range f.Chassis {
		if Pins(r.Upgrade, c.OVNChassis) {
			pinned = append(pinned, c)
		}
	}
	late, stuck := behind(r.Upgrade, pinned, r.Upgrade.PinnedBelow)
	if late == "" {
		r.Upgrade = nil
		return Plan{Record: r}
	}
	next := r.wait(v1alpha1.ReasonWaitingForChassis, "pinned nodes follow no change until they run OVN %s; waiting for %s", r.Upgrade.PinnedBelow, late)
	next.Stalled = stuck
	return next
}
