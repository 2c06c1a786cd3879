package raft

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

const (
	oneID   = "aaaaaaaa-0000-4000-8000-000000000001"
	otherID = "bbbbbbbb-0000-4000-8000-000000000002"
)

// requireError wants an error that holds the text, or none for "".
func requireError(t *testing.T, name string, err error, text string) {
	t.Helper()
	if (err == nil) != (text == "") || err != nil && !strings.Contains(err.Error(), text) {
		t.Errorf("%s: got error %v, want %q", name, err, text)
	}
}

func TestIdentify(t *testing.T) {
	first := Volume{Claim: "db-0", First: true}
	for name, c := range map[string]struct {
		known         string
		volumes       []Volume
		want, problem string
	}{
		"nothing yet":               {},
		"being created":             {volumes: []Volume{first}},
		"member 0 replaced":         {volumes: []Volume{first, {ClusterID: oneID}}, want: oneID},
		"every claim replaced":      {known: oneID, volumes: []Volume{first, {}}, want: oneID},
		"one claim being replaced":  {known: oneID, volumes: []Volume{{ClusterID: oneID, Deleting: true}}, want: oneID},
		"starting over":             {volumes: []Volume{{ClusterID: oneID, Deleting: true}}, problem: "being deleted"},
		"a claim with no record":    {volumes: []Volume{first, {Claim: "db-1"}}, problem: "db-1 may hold a database"},
		"claims disagree":           {volumes: []Volume{{Claim: "db-1", ClusterID: oneID}, {ClusterID: otherID}}, problem: "but claim db-1 records"},
		"claim and status disagree": {known: oneID, volumes: []Volume{{ClusterID: otherID}}, problem: "but status records"},
		"a record that is no ID":    {volumes: []Volume{{ClusterID: "$(id)"}}, problem: "not a UUID"},
	} {
		got, err := Identify(c.known, c.volumes)
		requireError(t, name, err, c.problem)
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestNoTraceOfADatabaseAllowsAnother(t *testing.T) {
	id := rapid.SampledFrom([]string{"", "", oneID, otherID})
	volume := rapid.Custom(func(t *rapid.T) Volume {
		return Volume{Claim: "db", First: rapid.Bool().Draw(t, "first"), ClusterID: id.Draw(t, "id"), Deleting: rapid.Bool().Draw(t, "deleting")}
	})
	rapid.Check(t, func(t *rapid.T) {
		known, volumes := id.Draw(t, "known"), rapid.SliceOfN(volume, 0, 5).Draw(t, "volumes")
		trace := known != "" || slices.ContainsFunc(volumes, func(v Volume) bool { return !v.First || v.ClusterID != "" || v.Deleting })
		got, err := Identify(known, volumes)
		if mayCreate := got == "" && err == nil; mayCreate == trace {
			t.Fatalf("got %q and %v", got, err)
		}
	})
}
