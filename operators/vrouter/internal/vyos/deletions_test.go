package vyos

import (
	"encoding/base64"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestHeldResultNamesPathsAndNoSecret(t *testing.T) {
	log := "deletions: 302\ndelete 'system' 'login' 'user' 'vyos' 'authentication' 'encrypted-password' '$6$abc'\n" +
		"delete 'community' 'c' 'description' 'two words'\n" + strings.Repeat("delete 'a' '"+strings.Repeat("b", 300)+"'\n", 300)
	got, err := ParseResult("ended 17\n" + base64.StdEncoding.EncodeToString([]byte(log)))
	if err != nil || got.State != Held || got.Deletions.Total != 302 || len(got.Deletions.Paths) != maxDeletions {
		t.Fatalf("got %+v, %v", got, err)
	}
	want := []string{"system login user vyos authentication encrypted-password '****'", "community '****' description 'two words'", "a " + strings.Repeat("b", 254) + "..."}
	if diff := cmp.Diff(want, got.Deletions.Paths[:3]); diff != "" {
		t.Error(diff)
	}
}

func TestOnlyACarefulAttemptHoldsDeletions(t *testing.T) {
	for _, hold := range []bool{false, true} {
		files, err := Attempt{HoldDeletions: hold}.data()
		if got := slices.Contains(files, file{name: "hold-deletions"}); err != nil || got != hold {
			t.Errorf("with HoldDeletions %t, the script is told %t", hold, got)
		}
	}
}
