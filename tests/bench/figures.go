package bench

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"k8s.io/client-go/rest"
)

// usage is what an operator has used since its start, and what the API server has counted.
type usage struct {
	cpu float64
	// memory and peak are resident MiB.
	memory, peak   float64
	writes, events float64
	passes         float64
}

// since leaves the memory as it is at the end.
func (u usage) since(before usage) usage {
	u.cpu, u.passes = u.cpu-before.cpu, u.passes-before.passes
	u.writes, u.events = u.writes-before.writes, u.events-before.events
	return u
}

var (
	operatorWrites = regexp.MustCompile(`^apiserver_request_total\{.*group="(vrouter\.kojuro\.date|ovn\.openstack\.c5c3\.io)".*verb="(POST|PUT|PATCH|APPLY|DELETE)"`)
	eventWrites    = regexp.MustCompile(`^apiserver_request_total\{.*resource="events".*verb="(POST|PUT|PATCH)"`)
	allPasses      = regexp.MustCompile(`^controller_runtime_reconcile_total\{`)
	configPasses   = regexp.MustCompile(`^controller_runtime_reconcile_total\{controller="vrouterconfig"`)
	pendingPasses  = regexp.MustCompile(`^(workqueue_depth|controller_runtime_active_workers)\{`)
	cpuSeconds     = regexp.MustCompile(`^process_cpu_seconds_total `)
	residentBytes  = regexp.MustCompile(`^process_resident_memory_bytes `)
	peakKiB        = regexp.MustCompile(`VmHWM:\s*(\d+)`)
)

func (c *cluster) usage(ctx context.Context) (usage, error) {
	own, err := c.manager.scrape(ctx)
	if err != nil {
		return usage{}, err
	}
	admin, err := rest.HTTPClientFor(c.env.Config)
	if err != nil {
		return usage{}, err
	}
	server, err := fetch(ctx, admin, strings.TrimSuffix(c.env.Config.Host, "/")+"/metrics", "")
	account, accountErr := os.ReadFile(fmt.Sprintf("/proc/%d/status", c.manager.process.Process.Pid))
	if err := errors.Join(err, accountErr); err != nil {
		return usage{}, err
	}
	peak, err := strconv.ParseFloat(string(peakKiB.FindSubmatch(account)[1]), 64)
	return usage{
		cpu: sum(own, cpuSeconds), memory: sum(own, residentBytes) / (1 << 20), peak: peak / (1 << 10),
		writes: sum(server, operatorWrites), events: sum(server, eventWrites), passes: sum(own, allPasses),
	}, err
}

// during returns what was used for something. The timing is left to that, since reading the figures takes a while.
func (c *cluster) during(ctx context.Context, do func() error) (usage, error) {
	before, err := c.usage(ctx)
	if err == nil {
		err = do()
	}
	if err != nil {
		return usage{}, err
	}
	after, err := c.usage(ctx)
	return after.since(before), err
}

func (m *manager) scrape(ctx context.Context) (string, error) {
	return fetch(ctx, m.client, "https://"+m.metrics+"/metrics", m.token)
}

// awaitIdle waits until no pass runs or is due.
func (m *manager) awaitIdle(ctx context.Context) error {
	return m.await(ctx, "the operator is idle", func() (bool, error) {
		if err := sleep(ctx, time.Second); err != nil {
			return false, err
		}
		metrics, err := m.scrape(ctx)
		return sum(metrics, pendingPasses) == 0, err
	})
}

// record keeps profiles of the next seconds, if those are asked for. The function that it returns waits for them.
func (m *manager) record(ctx context.Context, name string, seconds int) func() error {
	if !m.profiled {
		return func() error { return nil }
	}
	keep := func(kind, query string) error {
		profile, err := fetch(ctx, m.client, "http://"+m.profile+"/debug/pprof/"+query, "")
		return errors.Join(err, os.WriteFile(fmt.Sprintf("%s-%s.%s", m.outputs, name, kind), []byte(profile), 0o644))
	}
	done := make(chan error, 1)
	go func() { done <- keep("cpu", "profile?seconds="+strconv.Itoa(seconds)) }()
	return func() error { return errors.Join(<-done, keep("heap", "heap")) }
}

func fetch(ctx context.Context, client *http.Client, url, token string) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return "", err
	}
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	response, err := client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err == nil && response.StatusCode != http.StatusOK {
		err = fmt.Errorf("%s answered %s: %.200s", url, response.Status, body)
	}
	return string(body), err
}

// sum adds up the matching series of a page of metrics.
func sum(metrics string, series *regexp.Regexp) (total float64) {
	for line := range strings.Lines(metrics) {
		if series.MatchString(line) {
			value, _ := strconv.ParseFloat(strings.TrimSpace(line[strings.LastIndexByte(line, ' '):]), 64) // The format ends in a number.
			total += value
		}
	}
	return total
}
