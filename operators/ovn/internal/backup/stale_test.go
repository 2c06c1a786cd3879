package backup

import (
	"testing"
	"time"
)

func TestARunOnTimeIsNeverStaleInAnyTimeZone(t *testing.T) {
	for _, text := range []string{"0 2 * * *", "@hourly", "30 1 * * 0", "0 0 1 * *", "*/5 * * * *"} {
		schedule, err := ParseSchedule(text)
		if err != nil {
			t.Fatal(err)
		}
		for hours := -12; hours <= 14; hours++ {
			ran := schedule.Next(time.Date(2026, time.January, 20, 0, 0, 0, 0, time.FixedZone("", hours*3600)))
			next := schedule.Next(ran)
			if stale := StaleAt(schedule, ran.Add(time.Minute)); !stale.After(next) || stale.After(schedule.Next(schedule.Next(next))) {
				t.Errorf("%q ran at %s and runs again at %s, yet is stale at %s", text, ran, next, stale)
			}
		}
	}
}
