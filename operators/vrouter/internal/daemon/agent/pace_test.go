package agent

import (
	"testing"

	"pgregory.net/rapid"
)

func TestRetriesGrowAreSpreadAndStayBounded(t *testing.T) {
	pace := DefaultPace()
	rapid.Check(t, func(t *rapid.T) {
		failures, chance := rapid.IntMin(0).Draw(t, "failures"), rapid.Float64Range(0, 1).Draw(t, "chance")
		pause := pace.retry(failures, chance)
		if pause < pace.retry(failures/2, chance) || pause < pace.FirstRetry/2 || pause > pace.LastRetry {
			t.Fatalf("the pause is %s", pause)
		}
		if shortest, longest := pace.retry(failures, 0), pace.retry(failures, 1); longest != 2*shortest || failures >= 5 && longest != pace.LastRetry {
			t.Fatalf("the pauses range from %s to %s", shortest, longest)
		}
	})
}
