package ovsdb

import (
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestChassisRowsAreCollectedByHost(t *testing.T) {
	rows := map[string][]string{}
	err := collectChassis(`[{"rows":[{"hostname":"a","name":"1"},{"hostname":"a","name":"2"}]},{"rows":[]}]`+"\n", rows)
	if diff := cmp.Diff(map[string][]string{"a": {"1", "2"}}, rows); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestBadAnswerIsNotTakenForNoRows(t *testing.T) {
	for _, answer := range []string{"", `[{"rows":[`, `[{"error":"not connected","details":"joining"}]`, `{"error":"unknown database"}`} {
		if collectChassis(answer, map[string][]string{}) == nil {
			t.Errorf("%q was accepted", answer)
		}
	}
}
