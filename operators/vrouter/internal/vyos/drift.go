package vyos

import (
	"fmt"
	"strings"
)

// Drift is how a router stands to its baseline: what was read back after the last apply.
type Drift struct {
	// Busy is true if the router was in a commit or an attempt, and so could not be read.
	Busy bool
	// Diff is nil if the router was busy, or has no baseline.
	Diff *Diff
}

// DriftCall compares a router with an owner's baseline. ParseDrift reads its output.
func DriftCall(owner Owner) (Call, error) {
	return scriptCall(script("paths.sh")+script("drift.sh"), stateDir, string(owner)), owner.check()
}

// ParseDrift reads the output of DriftCall.
func ParseDrift(output string) (drift Drift, err error) {
	switch head, encoded, _ := strings.Cut(output, "\n"); head {
	case "no-baseline":
	case "busy":
		drift.Busy = true
	case "compared":
		drift.Diff, err = parseDiff(encoded)
	default:
		err = fmt.Errorf("the router gave %.*q as the result of a comparison", maxQuoted, head)
	}
	return drift, err
}
