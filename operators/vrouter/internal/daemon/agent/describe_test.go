package agent

import (
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func TestOnlyAnUnknownStateIsCalledUnknown(t *testing.T) {
	for state := vyos.Applied; state <= vyos.Interrupted; state++ {
		unknown := state == vyos.NotRestored || state == vyos.Interrupted
		if text := describe(state); strings.Contains(text, "unknown") != unknown {
			t.Errorf("state %d reads %q", state, text)
		}
	}
}
