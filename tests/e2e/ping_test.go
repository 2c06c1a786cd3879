//go:build e2e

package e2e

import (
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const pingUntilInputEnds = `ping -q -i 0.1 "$0" & read -r; kill -INT $!; wait`

// whilePinging returns the counts of a ping between the first two nodes' workloads.
func whilePinging(t *testing.T, work func()) string {
	t.Helper()
	nodes := site.Target.Nodes()
	var pinged strings.Builder
	ended := make(chan error, 1)
	silence, endSilence := io.Pipe()
	defer endSilence.Close()
	go func() {
		ended <- fleet.Lab.Exec(t.Context(), nodes[0].Name(), lab.Streams{In: silence, Out: &pinged},
			"ip", "netns", "exec", demo.Workload, "bash", "-c", pingUntilInputEnds, demo.WorkloadAddress(nodes[1]))
	}()
	work()
	endSilence.Close()
	if err := <-ended; err != nil {
		t.Errorf("ping: %v: %s", err, &pinged)
	}
	return regexp.MustCompile(`\d+ packets transmitted, \d+ received`).FindString(pinged.String())
}
