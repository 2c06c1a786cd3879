package raft

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// testdata/leader.txt is the answer of Open vSwitch 3.5's ovsdb-server, in the cluster with this ID.
const recordedID = "d245d1fc-03be-49a8-bc42-045941e06774"

func TestCheck(t *testing.T) {
	recorded, err := os.ReadFile("testdata/leader.txt")
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct{ from, to, problem string }{
		"healthy":         {},
		"CRLF":            {"\n", "\r\n", ""},
		"follower":        {"Leader: self", "Leader: a228", ""},
		"election":        {"Leader: self", "Leader: unknown", "no leader"},
		"no quorum":       {"cluster member", "disconnected from the cluster (election timeout)", "election timeout"},
		"another cluster": {recordedID, oneID, "belongs to cluster " + oneID},
		"one not joined":  {"3bcd (3bcd at", "", "lists 2 servers, not 3"},
		"stale server":    {"ovn-sb-2", "ovn-sb-1", "servers 3bcd and a228 at ssl:ovn-sb-1."},
		"not an answer":   {"Status: ", "", "no Status line"},
	} {
		report, err := ParseReport(strings.ReplaceAll(string(recorded), c.from, c.to))
		if err == nil {
			err = report.Check(recordedID, 3)
		}
		requireError(t, name, err, c.problem)
	}
}

func TestEveryServerIsRead(t *testing.T) {
	server := rapid.Custom(func(t *rapid.T) Server {
		return Server{
			ID:      rapid.StringMatching(`[0-9a-f]{4}`).Draw(t, "id"),
			Address: rapid.StringMatching(`ssl:([a-z0-9.-]+|\[[0-9a-f:]+\]):664[34]`).Draw(t, "address"),
		}
	})
	suffix := rapid.SampledFrom([]string{"", " (self)", " (voted for 29ce) last msg 5 ms ago", " next_index=6 match_index=5"})
	rapid.Check(t, func(t *rapid.T) {
		servers := rapid.SliceOfN(server, 0, 6).Draw(t, "servers")
		text := "Status: cluster member\nServers:\n"
		for _, s := range servers {
			text += fmt.Sprintf("    %s (%[1]s at %s)%s\n", s.ID, s.Address, suffix.Draw(t, "suffix"))
		}
		if report, err := ParseReport(text); err != nil || !slices.Equal(report.Servers, servers) {
			t.Fatalf("got %v and %v from:\n%s", report.Servers, err, text)
		}
	})
}

func TestHasQuorum(t *testing.T) {
	for members, majority := range map[int32]int32{1: 1, 3: 2, 5: 3} {
		if !HasQuorum(majority, members) || HasQuorum(majority-1, members) {
			t.Errorf("the quorum of %d is not %d", members, majority)
		}
	}
}
