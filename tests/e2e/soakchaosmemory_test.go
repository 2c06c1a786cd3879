//go:build e2e && soak

package e2e

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/tests/lab"
)

const mebibyte = 1 << 20

// gauges must stay flat: late in a manager's life, each may exceed its early value by the slack and no more.
// The slack covers the calls that happen to be in flight.
var gauges = []struct {
	name, metric string
	unit, slack  float64
}{
	{"goroutines", "go_goroutines", 1, 30},
	{"open files", "process_open_fds", 1, 8},
	{"MiB of live heap", "go_gc_heap_live_bytes", mebibyte, 2},
	{"MiB resident", "process_resident_memory_bytes", mebibyte, 10},
}

// life is what one process of a manager has said of itself after each move.
type life struct {
	pod     *corev1.Pod
	token   string
	since   time.Time
	samples map[string][]float64
}

// followManagers begins after the first quarter of the run, since a manager that is killed starts afresh.
func (c *chaos) followManagers() {
	if time.Since(c.began) < c.length/4 {
		return
	}
	for _, operator := range lab.Operators {
		if c.managers[operator] == nil {
			await(c.T, "a live leader of "+operator, func(ctx context.Context) error {
				return fleet.Management.Get(ctx, client.ObjectKey{Namespace: lab.SystemNamespace, Name: leaderOf(c.T, operator)}, &corev1.Pod{})
			})
			c.managers[operator] = &life{pod: leaderPod(c.T, operator), since: time.Now(), samples: map[string][]float64{}}
		}
		// A token lasts for an hour, and a run may be longer.
		c.managers[operator].token = tokenOf(c.T, operator+"-scraper", operator+"-metrics-reader")
	}
}

func (c *chaos) sampleManagers() {
	for operator, life := range c.managers {
		now := leaderPod(c.T, operator)
		if now.Status.ContainerStatuses[0].ContainerID != life.pod.Status.ContainerStatuses[0].ContainerID {
			c.Fatalf("nobody killed %s, and yet %s leads with %+v", life.pod.Name, now.Name, now.Status.ContainerStatuses[0])
		}
		status, page := scrape(c.T, life.pod, life.token)
		for _, gauge := range gauges {
			value := sumOf(c.T, page, gauge.metric)
			if value == 0 {
				c.Fatalf("%s answers %d, with no %s", operator, status, gauge.metric)
			}
			life.samples[gauge.name] = append(life.samples[gauge.name], value/gauge.unit)
		}
	}
}

// judgeManagers compares the medians of the second and the last quarter of a life. The first is for warming up.
func (c *chaos) judgeManagers() {
	for _, operator := range lab.Operators {
		life := c.managers[operator]
		if life == nil || len(life.samples) == 0 {
			c.Fatalf("%s is too short to tell whether the managers grow", c.length)
		}
		for _, gauge := range gauges {
			samples := life.samples[gauge.name]
			var quarters [4]float64
			for i := range quarters {
				quarters[i] = median(samples[i*len(samples)/4 : (i+1)*len(samples)/4])
			}
			c.Logf("%s, by quarters of %s: %.1f %s", operator, time.Since(life.since).Round(time.Second), quarters, gauge.name)
			if quarters[3] > quarters[1]+gauge.slack {
				c.Errorf("%s has grown by more than %.0f %s", operator, gauge.slack, gauge.name)
			}
		}
	}
}
