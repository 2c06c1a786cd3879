package bench

import (
	"context"
	"fmt"
	"os/exec"
	"regexp"
	"strconv"
	"time"
)

// daemonTests hold the benchmark, since only the operator's own module may build an agent.
const daemonTests = "github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon"

var fleetFigures = regexp.MustCompile(`\d+ ns/op\s+[\d.]+ peak-MiB`)

func manyAgents(ctx context.Context, r run) error {
	benchmark := exec.CommandContext(ctx, "go", "test", daemonTests, "-run=^$", "-bench=^BenchmarkFleet$", "-benchtime=1x", "-agents="+strconv.Itoa(r.Agents))
	benchmark.Env = append(benchmark.Environ(), "CGO_ENABLED=0")
	output, err := benchmark.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%w: %s", err, output)
	}
	var back time.Duration
	var peak float64
	if _, err := fmt.Sscanf(string(fleetFigures.Find(output)), "%d ns/op %f", &back, &peak); err != nil {
		return fmt.Errorf("no figures in %q: %w", output, err)
	}
	r.report(fmt.Sprintf("%d agents on one daemon replica", r.Agents), "%.0f MiB at the peak; all back %.0f s after a kill", peak, back.Seconds())
	return nil
}
