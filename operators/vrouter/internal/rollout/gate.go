package rollout

import (
	"fmt"
	"time"
)

// storedPrecision is what a time loses in a status. A pause is longer by it, so that it is never cut short.
const storedPrecision = time.Second

// gate says what is waited for, and when to look again.
type gate struct {
	awaited string
	after   time.Duration
}

func (g gate) open() bool { return g.after <= 0 }

// gate is closed until each of some written targets has had its wait.
func (p *plan) gate(targets []string) gate {
	var longest gate
	pause := p.Spec.Pause()
	for _, target := range targets {
		since := p.Frontier.LastUpdateTime.Time
		// A target that left the binding may be dead, so only time is asked of it.
		if i, present := p.places[target]; present && p.checksHealth() {
			switch r := p.Routers[i]; r.State {
			case Applied:
				since = r.AppliedAt
			case Held:
				return gate{fmt.Sprintf("VRouterConfig %q, which is held until a person acts", r.Config), p.Spec.Poll()}
			default:
				return gate{fmt.Sprintf("VRouterConfig %q to be Applied", r.Config), p.Spec.Poll()}
			}
		}
		if left := since.Add(pause).Add(storedPrecision).Sub(p.Now); pause > 0 && left >= longest.after {
			longest = gate{fmt.Sprintf("%s to pass after target %q", pause, target), left}
		}
	}
	return longest
}
