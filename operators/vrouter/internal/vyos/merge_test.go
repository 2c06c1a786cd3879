package vyos

import (
	"strings"
	"testing"
)

func TestOwned(t *testing.T) {
	owned, err := mustParse(t, "a {\n /* why */\n b 1\n c d {\n e\n }\n}\n", "delete a c\nset f 2").Owned()
	if got := owned.String(); err != nil || got != "set a b 1\nset f 2\ncomment a b why\n" {
		t.Errorf("got %q and %v", got, err)
	}
	if _, err := mustParse(t, "", "set a 1\ndelete b").Owned(); err == nil || !strings.HasPrefix(err.Error(), "commands line 2: in mode Merge") {
		t.Errorf("deleting a foreign path gave %v", err)
	}
}
