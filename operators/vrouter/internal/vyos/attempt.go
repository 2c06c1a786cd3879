package vyos

import (
	"errors"
	"fmt"
	"time"
)

// AttemptID names one run of the apply script. A router runs each ID at most once, and keeps the result.
type AttemptID string

// check keeps an ID, which is read back from a status, from naming any other path on the router.
func (id AttemptID) check() error { return checkID("an attempt", string(id)) }

// Owner names the config for which a router keeps a baseline and, in mode Merge, the paths that it owns.
type Owner string

func (o Owner) check() error { return checkID("an owner's", string(o)) }

func checkID(whose, id string) error {
	if id == "" || !onlyAlphanumericOr(id, "-") {
		return fmt.Errorf("%.*q is not %s ID", maxQuoted, id, whose)
	}
	return nil
}

// Attempt is a change on its way to a router.
type Attempt struct {
	ID     AttemptID
	Change Change
	// Owner may be empty in mode Replace. The router then keeps no baseline.
	Owner Owner
	// Merge sets the change's paths and removes those that Owner no longer holds, unless one of Peers does.
	Merge bool
	Peers []Owner
	Save  bool
	// Migrate has the router migrate the block from older syntax first.
	Migrate bool
	// HoldDeletions ends the attempt before its commit if that would remove a path from the router.
	HoldDeletions bool
	// Corrects fills each <keep> from Owner's baseline, since the router's present word may be the drift.
	Corrects bool
	// DryRun ends the attempt as Previewed instead of committing, and Import ends it as Imported before any edit.
	DryRun, Import bool
	// Timeout is how long the script may take to reach its commit. After that it gives up with nothing changed.
	Timeout time.Duration
	// Checks, if there are any, must pass after the commit, and ApproveCall must follow. Otherwise the router restores
	// the configuration from before.
	Checks Checks
	Verify Verify
}

// Verify are the times of an attempt's checks.
type Verify struct{ Timeout, StableFor, ConfirmTimeout time.Duration }

func (a Attempt) check() error {
	errs := []error{a.ID.check()}
	if a.Merge || a.Owner != "" {
		errs = append(errs, a.Owner.check())
	}
	for _, peer := range a.Peers {
		errs = append(errs, peer.check())
	}
	return errors.Join(errs...)
}
