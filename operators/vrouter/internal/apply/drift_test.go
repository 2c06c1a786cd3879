package apply

import (
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"
)

func TestEachIntervalHasOneComparison(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		id, interval := rapid.String().Draw(t, "id"), time.Duration(rapid.Int64Range(5e9, 1e14).Draw(t, "interval"))
		now := epoch.Add(time.Duration(rapid.Int64Range(0, 1e15).Draw(t, "now")))
		first := NextComparison(id, interval, now)
		if second := NextComparison(id, interval, first); !first.After(now) || first.Sub(now) > interval || second.Sub(first) != interval {
			t.Fatalf("after %v come %v and %v", now, first, second)
		}
	})
}

func TestComparisonsAreSpreadOut(t *testing.T) {
	var perMinute [10]int
	for id := range 1000 {
		perMinute[NextComparison(strconv.Itoa(id), 10*time.Minute, epoch).Minute()%10]++
	}
	for _, count := range perMinute {
		if count < 50 || count > 150 {
			t.Fatalf("1000 routers fall into the minutes as %v", perMinute)
		}
	}
}
