package restore

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/raft/rafttest"
)

const (
	volume   = v1alpha1.RestoreFromVolume
	survivor = v1alpha1.RestoreFromSurvivor
)

var southboundAlone = []v1alpha1.DatabaseName{v1alpha1.DatabaseSouthbound}

// southbound has one member for each word, which says what has become of it.
func southbound(faults string) *rafttest.Cluster {
	words := strings.Fields(faults)
	c := rafttest.New("sb-id", "demo", "sb", len(words))
	for i, word := range words {
		m := &c.Members[i]
		m.Damaged, m.Down, m.CutOff = word == "damaged", word == "down", word == "cut-off"
		m.Successor, m.Full, m.Unsaved = "new-id", word == "full", word == "unsaved"
		if m.FileLost = strings.HasPrefix(word, "in-memory"); strings.HasSuffix(word, "behind") {
			m.Lag = 7
		}
		if word == "wiped" {
			*m = rafttest.Member{}
		}
	}
	c.Settle()
	return c
}

func besideAHealthyNorthbound(faults string) []database {
	return []database{
		{v1alpha1.DatabaseNorthbound, "nb-id", rafttest.New("nb-id", "demo", "nb", 3).View(3).Members},
		{v1alpha1.DatabaseSouthbound, "sb-id", southbound(faults).View(len(strings.Fields(faults))).Members},
	}
}

func (p plan) String() string {
	var parts []string
	for _, db := range p.databases {
		parts = append(parts, fmt.Sprintf("%s of %s, quorum %t, index %d", db.Member, db.PreviousClusterID, db.HadQuorum, db.Index))
	}
	if p.wait != "" {
		return "wait: " + p.wait
	}
	return cmp.Or(p.refusal, p.again, strings.Join(append(parts, p.unheard...), "; "))
}

func TestDecide(t *testing.T) {
	for _, c := range []struct {
		from         v1alpha1.RestoreSource
		asked        []v1alpha1.DatabaseName
		faults, want string
	}{
		{volume, nil, "wiped wiped well", "nb-0 of nb-id, quorum true, index 0"},
		{volume, southboundAlone, "down well well", "sb-1 of sb-id, quorum true, index 0"},
		{volume, southboundAlone, "wiped wiped wiped", "sb-0 of sb-id, quorum false, index 0"},
		{volume, southboundAlone, "in-memory in-memory in-memory", "sb-0 of sb-id, quorum true"},
		{volume, southboundAlone, "down down cut-off", "wait: no Southbound member answers"},
		{volume, southboundAlone, "wiped wiped in-memory", "sb-2 has the longest log, and only in memory"},
		{volume, southboundAlone, "full full well", "sb-2 of sb-id"},
		{survivor, nil, "full wiped well", "the volume of sb-0 is full"},
		{survivor, nil, "behind unsaved wiped wiped wiped", "sb-1 has the longest log, and only in memory"},
		{survivor, nil, "well well well", "both databases have a quorum"},
		{survivor, southboundAlone, "wiped well well", "the Southbound database has a quorum"},
		{survivor, nil, "wiped down well", "sb-2 of sb-id, quorum false, index 5000; sb-0 (Empty); sb-1 (Down)"},
		{survivor, nil, "behind damaged well wiped wiped", "sb-2 of sb-id, quorum false, index 5000; sb-1 (Damaged)"},
		{survivor, nil, "behind in-memory wiped wiped wiped", "sb-1 has the longest log, and only in memory"},
		{survivor, nil, "well in-memory-behind wiped wiped wiped", "sb-0 of sb-id"},
		{survivor, nil, "wiped wiped down", "wait: no Southbound member that answers has a file, and these do not answer: sb-2"},
		{survivor, nil, "wiped wiped damaged", "no Southbound member has a usable file"},
	} {
		if got := decide(c.from, c.asked, besideAHealthyNorthbound(c.faults)).String(); !strings.HasPrefix(got, c.want) {
			t.Errorf("%s, %s: got %q, want %q", c.from, c.faults, got, c.want)
		}
	}
}

func TestAMemberThatServesCountsThoughItsLeaderDoesNotAnswer(t *testing.T) {
	all := besideAHealthyNorthbound("well well well")
	all[1].members[0].Inspection, all[1].members[1].Inspection = nil, nil
	if got := decide(survivor, southboundAlone, all); !strings.Contains(got.refusal, "has a quorum") {
		t.Error(got)
	}
}

func TestConfirm(t *testing.T) {
	recorded := decide(survivor, nil, besideAHealthyNorthbound("down behind down wiped wiped")).databases
	recorded[0].ClusterID = "new-id"
	for faults, want := range map[string]string{
		"down behind down wiped wiped":   "sb-1 of sb-id",
		"behind behind down wiped wiped": "sb-1 of sb-id",
		"well behind down wiped wiped":   "sb-0 now has a longer log than sb-1 had",
		"well behind well wiped wiped":   "the Southbound database has a quorum",
		"behind down down wiped wiped":   "wait: sb-1 has the new file, and does not answer",
	} {
		if got := confirm(survivor, recorded, besideAHealthyNorthbound(faults)).String(); !strings.HasPrefix(got, want) {
			t.Errorf("%s: got %q, want %q", faults, got, want)
		}
	}
}

func TestConfirmASnapshot(t *testing.T) {
	for _, c := range [][3]string{
		{"well well well", "well down well", "sb-0 of sb-id"},
		{"well well well", "wiped well well", "the new file is no longer on the volume of sb-0"},
		{"well well well", "full well well", "the volume of sb-0 has no room left"},
		{"well down down", "well well down", "the Southbound database has a quorum again"},
	} {
		recorded := decide(volume, southboundAlone, besideAHealthyNorthbound(c[0])).databases
		recorded[0].ClusterID = "new-id"
		if got := confirm(volume, recorded, besideAHealthyNorthbound(c[1])).String(); !strings.HasPrefix(got, c[2]) {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestARestoreStaysFollowedAfterALaterOne(t *testing.T) {
	central, restore := &v1alpha1.OVNCentral{}, &v1alpha1.OVNRestore{}
	restore.Status.Databases = []v1alpha1.RestoredDatabase{{Name: v1alpha1.DatabaseNorthbound, ClusterID: "own"}}
	for replaced, want := range map[string]bool{"own": true, "another": false} {
		central.Status.Northbound = v1alpha1.DatabaseStatus{ClusterID: "later", ReplacedClusterIDs: []string{replaced}}
		if followed(central, restore) != want {
			t.Errorf("with %s replaced, followed is not %t", replaced, want)
		}
	}
}

func TestARebuildNeverGivesUpMoreThanItMust(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := rapid.SampledFrom([]int{1, 3, 5}).Draw(t, "size")
		fault := rapid.SampledFrom([]string{"well", "behind", "wiped", "damaged", "down", "cut-off", "in-memory", "in-memory-behind", "full", "unsaved"})
		words := rapid.SliceOfN(fault, size, size).Draw(t, "faults")
		faults := strings.Join(words, " ")
		for _, db := range decide(survivor, nil, besideAHealthyNorthbound(faults)).databases {
			chosen := words[db.Member[len("sb-")]-'0']
			switch longest := slices.Contains(words, "well") || slices.Contains(words, "in-memory") || slices.Contains(words, "unsaved"); {
			case db.Name != v1alpha1.DatabaseSouthbound || southbound(faults).Leader != "":
				t.Fatalf("%s has a quorum", db.Name)
			case chosen != "well" && (chosen != "behind" || longest):
				t.Fatalf("the survivor is %s", chosen)
			}
		}
	})
}
