package raft

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"
)

// testdata holds answers of Open vSwitch 3.5's ovsdb-server. That in leader.txt is from the cluster with this ID.
const recordedID = "d245d1fc-03be-49a8-bc42-045941e06774"

func recorded(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/" + name + ".txt")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestRecordedReports(t *testing.T) {
	const cluster = "2001a75d-57c3-4882-947f-7f17750fc9e4"
	for name, want := range map[string]Report{
		"leader": {
			ClusterID: recordedID, ServerID: "29ce", Status: StatusMember, Leader: "29ce", Term: 2, LastIndex: 5, ElectionTimerMs: 1000,
			Peers: []string{"3bcd", "3bcd", "a228", "a228"}, Servers: []Server{
				{"29ce", "ssl:ovn-sb-0.ovn-sb.demo.svc.cluster.local:6644", 5, 0},
				{"a228", "ssl:ovn-sb-1.ovn-sb.demo.svc.cluster.local:6644", 5, 229},
				{"3bcd", "ssl:ovn-sb-2.ovn-sb.demo.svc.cluster.local:6644", 5, 229},
			},
		},
		"joining": {ClusterID: cluster, ServerID: "da5c", Status: StatusJoining, ElectionTimerMs: 1000},
		"kicked": {
			ClusterID: cluster, ServerID: "bf33", Status: "disconnected from the cluster (election timeout)", Term: 2, LastIndex: 14,
			ElectionTimerMs: 1000, Peers: []string{"5605", "da5c"}, Servers: []Server{
				{"5605", "tcp:127.0.0.1:27640", 0, 625}, {"bf33", "tcp:127.0.0.1:27642", 0, 0}, {"da5c", "tcp:127.0.0.1:27641", 0, 0},
			},
		},
	} {
		for _, lineEnd := range []string{"\n", "\r\n"} {
			got, err := ParseReport(strings.ReplaceAll(recorded(t, name), "\n", lineEnd))
			if diff := cmp.Diff(want, got); err != nil || diff != "" {
				t.Errorf("%s: %v (-want +got):\n%s", name, err, diff)
			}
		}
	}
}

func TestChangesUnderWayAreSeen(t *testing.T) {
	for from, to := range map[string]string{
		"Election timer: 1000": "Election timer: 1000 (changing to 2000)",
		"Term:":                "Removing server 1234 (1234 at ssl:elsewhere:6644) (removing)\nTerm:",
	} {
		report, err := ParseReport(strings.Replace(recorded(t, "leader"), from, to, 1))
		if err != nil || !report.Changing || len(report.Servers) != 3 || report.ElectionTimerMs != 1000 {
			t.Errorf("%s: got %+v and %v", to, report, err)
		}
	}
}

func TestParseInspection(t *testing.T) {
	const volume, file = "Volume bytes: 900\nFree bytes: 800\n", "File bytes: 70\n"
	for text, want := range map[string]Inspection{
		"Files set aside: 2\nServer: none\n":               {FilesSetAside: 2},
		file + "Damage: a: b\nServer: none\n":              {HasFile: true, FileBytes: 70, Damage: "a: b"},
		file + "Full: yes\nUnsaved: yes\nServer: failed\n": {HasFile: true, FileBytes: 70, Full: true, Unsaved: true, Failed: true},
		"Successor: a\nSuccessor: b\nServer: none\n":       {Successors: []string{"a", "b"}},
		file + "Server: left\n":                            {HasFile: true, FileBytes: 70, Left: true},
	} {
		want.VolumeBytes, want.FreeBytes = 900, 800
		if got, err := ParseInspection(volume + text); err != nil || !cmp.Equal(got, want) {
			t.Errorf("%q: got %+v and %v", text, got, err)
		}
	}
	if got, err := ParseInspection(volume + file + "Server: running\n" + recorded(t, "leader")); err != nil || got.Report.ServerID != "29ce" {
		t.Errorf("got %+v and %v", got, err)
	}
	for text, problem := range map[string]string{
		"": "cut short", "Server: no": "no server state", "Server: running\n": "no Status line", "Server: running\nStatus: any\n": "no server ID",
	} {
		_, err := ParseInspection(volume + text)
		requireError(t, text, err, problem)
	}
}

func TestEveryServerIsRead(t *testing.T) {
	server := rapid.Custom(func(t *rapid.T) Server {
		return Server{
			ID:         rapid.StringMatching(`[0-9a-f]{4}`).Draw(t, "id"),
			Address:    rapid.StringMatching(`ssl:([a-z0-9.-]+|\[[0-9a-f:]+\]):664[34]`).Draw(t, "address"),
			MatchIndex: rapid.Int64Min(0).Draw(t, "match"),
			SilentMs:   rapid.Int64Min(0).Draw(t, "silence"),
		}
	})
	suffix := rapid.SampledFrom([]string{"", " (self)", " (voted for 29ce)"})
	rapid.Check(t, func(t *rapid.T) {
		servers := rapid.SliceOfN(server, 0, 6).Draw(t, "servers")
		text := "Server ID: 29ce\nStatus: cluster member\nServers:\n"
		for _, s := range servers {
			text += fmt.Sprintf("    %s (%[1]s at %s)%s next_index=6 match_index=%d last msg %d ms ago\n",
				s.ID, s.Address, suffix.Draw(t, "suffix"), s.MatchIndex, s.SilentMs)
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
