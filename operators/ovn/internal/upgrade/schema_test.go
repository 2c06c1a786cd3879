package upgrade

import "testing"

func TestDowngrade(t *testing.T) {
	stored := Schemas{"7.11.0", "20.41.0"}
	for report, want := range map[string]string{
		"7.11.0 20.41.0 25.03.0\n": "",
		"7.18.0 21.8.0 26.03.2":    "",
		"7.9.0 21.8.0 26.03.2":     "its Northbound schema is 7.9.0, and the database has 7.11.0",
		"7.11.0 20.27.0 23.03.1":   "its Southbound schema is 20.27.0, and the database has 20.41.0",
	} {
		image, valid := ParseReport(report)
		if got := Downgrade(stored, image.Schemas); !valid || got != want {
			t.Errorf("%q: got %t, %q", report, valid, got)
		}
		if got := Downgrade(Schemas{}, image.Schemas); got != "" {
			t.Errorf("%q, with no stored version: got %q", report, got)
		}
	}
}

func TestReportsThatAreNoVersions(t *testing.T) {
	for _, report := range []string{"", "7.11.0 20.41.0", "7.11 20.41.0 25.03.0", "7.11.0 20.41.0x 25.03.0", "7.11.0 20.41.0 1.0.0", "no such"} {
		if _, valid := ParseReport(report); valid {
			t.Errorf("%q is taken", report)
		}
	}
}
