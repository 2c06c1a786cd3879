// Package bench measures the real managers against a real API server and etcd. Only the far ends are simulated.
package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// Options say what is measured, and where the parts are.
type Options struct {
	Sizes
	// Programs holds the operators' programs, and Charts their charts. Profiles may be empty.
	Programs, Charts, Profiles string
	// Log is told of each row as it is measured.
	Log io.Writer
}

// Sizes are those of the works.
type Sizes struct {
	Staged, Hanging, Fleet, LargeFleet int
	Agents, Nodes, Clusters            int
	// Rest is how long an operator at rest is watched, and Edits how often a quick change is timed for its median.
	Rest  time.Duration
	Edits int
}

// FullSizes are the sizes that the manual reports on.
func FullSizes() Sizes {
	return Sizes{Staged: 10, Hanging: 100, Fleet: 1000, LargeFleet: 10000, Agents: 10000, Nodes: 5000, Clusters: 200, Rest: time.Minute, Edits: 5}
}

// Row is one line of the table.
type Row struct{ Work, Measured string }

// run is one work on its own API server.
type run struct {
	Options
	*cluster
	report func(work, format string, figures ...any)
}

type work struct {
	// operator is empty for a work that needs no API server.
	name, operator string
	measure        func(context.Context, run) error
}

func (w work) run(ctx context.Context, r run) (err error) {
	if w.operator == "" {
		return w.measure(ctx, r)
	}
	if r.cluster, err = startCluster(r.Options, w); err == nil {
		err = w.measure(ctx, r)
	}
	return errors.Join(err, r.stop())
}

func works() []work {
	return []work{
		{"one", vrouterOperator, oneRouter},
		{"staged", vrouterOperator, stagedRollout},
		{"hanging", vrouterOperator, hangingRouters},
		{"fleet", vrouterOperator, wholeFleet},
		{"large", vrouterOperator, largeFleet},
		{"agents", "", manyAgents},
		{"chassis", ovnOperator, manyNodes},
		{"clusters", ovnOperator, manyClusters},
	}
}

// Names lists the works.
func Names() []string {
	var names []string
	for _, w := range works() {
		names = append(names, w.name)
	}
	return names
}

// Run measures the named works, or all. With an error it returns the rows from before it.
func Run(ctx context.Context, options Options, names ...string) ([]Row, error) {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			return nil, fmt.Errorf("there is no work %q: choose from %s", name, strings.Join(Names(), ", "))
		}
	}
	var rows []Row
	report := func(work, format string, figures ...any) {
		rows = append(rows, Row{work, fmt.Sprintf(format, figures...)})
		fmt.Fprintf(options.Log, "%s: %s\n", work, rows[len(rows)-1].Measured)
	}
	for _, w := range works() {
		if len(names) > 0 && !slices.Contains(names, w.name) {
			continue
		}
		if err := w.run(ctx, run{Options: options, report: report}); err != nil {
			return rows, fmt.Errorf("%s: %w", w.name, err)
		}
	}
	return rows, nil
}

// Table is the rows in Markdown.
func Table(rows []Row) string {
	var table strings.Builder
	table.WriteString("| Work | Measured |\n|---|---|\n")
	for _, row := range rows {
		fmt.Fprintf(&table, "| %s | %s |\n", row.Work, row.Measured)
	}
	return table.String()
}

const (
	// patience bounds every wait. It is long because the largest works take minutes.
	patience = 15 * time.Minute
	glimpse  = 20 * time.Millisecond
	// writers is how many requests the bench makes at once.
	writers = 16
)

// await asks until the answer is yes. An error ends the wait.
func await(ctx context.Context, what string, done func() (bool, error)) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	for {
		ok, err := done()
		if err == nil && !ok {
			err = sleep(ctx, glimpse)
		}
		if err != nil {
			return fmt.Errorf("waiting until %s: %w", what, err)
		}
		if ok {
			return nil
		}
	}
}

func sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-ctx.Done():
		return ctx.Err()
	case <-time.After(d):
		return nil
	}
}

// each does something for each number below count, side by side.
func each(ctx context.Context, count int, do func(ctx context.Context, i int) error) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(writers)
	for i := range count {
		group.Go(func() error { return do(ctx, i) })
	}
	return group.Wait()
}

// median takes a time several times.
func median(count int, take func(i int) (time.Duration, error)) (time.Duration, error) {
	times := make([]time.Duration, count)
	for i := range times {
		var err error
		if times[i], err = take(i); err != nil {
			return 0, err
		}
	}
	slices.Sort(times)
	return times[count/2], nil
}
