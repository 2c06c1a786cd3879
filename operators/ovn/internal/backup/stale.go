package backup

import (
	"errors"
	"strings"
	"time"

	"github.com/robfig/cron/v3"
)

// ParseSchedule uses the CronJob controller's parser.
func ParseSchedule(schedule string) (cron.Schedule, error) {
	// The API server refuses these on a CronJob, and the parser panics on some.
	if strings.Contains(schedule, "TZ") {
		return nil, errors.New("TZ and CRON_TZ are not allowed")
	}
	return cron.ParseStandard(schedule)
}

// StaleAt is the second scheduled time after the last success. The first would not do: a CronJob runs in its cluster's
// time zone, which is not known here.
func StaleAt(schedule cron.Schedule, lastSuccess time.Time) time.Time {
	return schedule.Next(schedule.Next(lastSuccess.UTC()))
}
