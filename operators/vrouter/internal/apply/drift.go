package apply

import (
	"hash/fnv"
	"time"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Comparable is true if the router can be compared with its baseline: it is ready, and no attempt runs or is due.
func (f Facts) Comparable() bool {
	return f.AtRest() && f.Hold.Reason == "" && f.Purpose == "" && f.Router.Reason == v1.ReasonRouterReady && f.Router.BootID != "" && !f.rebooted()
}

// NextComparison is a config's first turn after a time. Its place within the interval comes from its ID, so a fleet
// is spread out, and a restart of the operator changes no turn.
func NextComparison(id string, interval time.Duration, after time.Time) time.Time {
	hash := fnv.New64a()
	hash.Write([]byte(id))
	turn := after.Truncate(interval).Add(time.Duration(hash.Sum64() % uint64(interval)))
	if !turn.After(after) {
		turn = turn.Add(interval)
	}
	return turn
}
