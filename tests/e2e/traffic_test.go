//go:build e2e && soak

package e2e

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const (
	writerPod = "writer"
	// writeRows prints the name and the time of each acknowledged write. It ends with the first after /tmp/stop appears.
	writeRows = `exec 2>/dev/null
		for ((i = 0; ; i++)); do
			sleep "$(cat /tmp/pause || echo 0.2)"
			[[ ! -e /tmp/stop ]] || last=yes
			ovn-nbctl --timeout=2 --db="$(cat /tmp/address || echo "$OVN_NB_DB")" create address_set name="written_$i" >/dev/null || continue
			echo "written_$i ${EPOCHREALTIME/./}"
			[[ -z ${last-} ]] || exit 0
		done`
)

// underTraffic runs the faults while a client writes to the Northbound and a ping crosses nodes. It fails if an
// acknowledged write is lost, and logs what the client and the ping saw.
func underTraffic(t *testing.T, faults func()) {
	t.Helper()
	underTrafficUndoing(t, func() period {
		faults()
		return period{}
	})
}

// period holds the acknowledged writes that a restore may undo.
type period struct{ from, to time.Time }

func underTrafficUndoing(t *testing.T, faults func() period) {
	t.Helper()
	nodes := site.Target.Nodes()
	if _, err := fleet.Lab.Output(t.Context(), nodes[0].Name(), "ip", "netns", "exec", demo.Workload, "ping", "-c1", "-W1", demo.WorkloadAddress(nodes[1])); err != nil {
		ping(t, nodes[0], nodes[1])
	}
	defer startWriter(t)()
	ctx, stop := context.WithCancel(t.Context())
	var following sync.WaitGroup
	defer following.Wait()
	defer stop()
	following.Go(func() { followAddress(ctx) })

	var undone period
	var took time.Duration
	pinged := whilePinging(t, func() {
		started := time.Now()
		undone = faults()
		took = time.Since(started)
		// The writer may end before this does.
		_ = fleet.Lab.Kubectl(ctx, site.Target, "exec", "-n", site.DemoNamespace, writerPod, "--", "touch", "/tmp/stop").Run()
		inCluster(t, site.Target, "wait", "--for=jsonpath={.status.phase}=Succeeded", "--timeout=2m", "pod/"+writerPod)
	})
	writes, pause := checkWrites(t, inCluster(t, site.Target, "logs", writerPod), undone)
	t.Logf("took %s; %d writes kept; longest pause %s; ping: %s", took.Round(time.Second), writes, pause.Round(100*time.Millisecond), pinged)
}

// startWriter gives the client what northd has, in a pod that no change of the central restarts.
func startWriter(t *testing.T) (remove func()) {
	t.Helper()
	deployment := &appsv1.Deployment{ObjectMeta: inDemo(demo.OVN + "-northd")}
	must(t, fleet.Target.Get(t.Context(), client.ObjectKeyFromObject(deployment), deployment))
	pod := &corev1.Pod{ObjectMeta: inDemo(writerPod), Spec: deployment.Spec.Template.Spec}
	pod.Spec.NodeName, pod.Spec.RestartPolicy = site.Target.Nodes()[0].Name(), corev1.RestartPolicyNever
	container := &pod.Spec.Containers[0]
	container.Command, container.StartupProbe, container.ReadinessProbe, container.Lifecycle = []string{"bash", "-c", writeRows}, nil, nil, nil
	must(t, fleet.Target.Create(t.Context(), pod))
	await(t, "the first write", func(ctx context.Context) error {
		written, err := toolbox.Output(fleet.Lab.Kubectl(ctx, site.Target, "logs", "-n", site.DemoNamespace, writerPod))
		if err == nil && written == "" {
			return errors.New("there is none")
		}
		return err
	})
	return func() {
		must(t, fleet.Target.Delete(t.Context(), pod, client.GracePeriodSeconds(0)))
		northd(t, "bash", "-c", `ovn-nbctl --bare --columns=name list address_set | { grep ^written_ || true; } | xargs -r ovn-nbctl --timeout=60 destroy address_set`)
	}
}

// followAddress passes on each Northbound address that is published.
func followAddress(ctx context.Context) {
	for told := ""; ctx.Err() == nil; time.Sleep(250 * time.Millisecond) {
		central := &ovnv1alpha1.OVNCentral{ObjectMeta: inDemo(demo.OVN)}
		if fleet.Management.Get(ctx, client.ObjectKeyFromObject(central), central) != nil || central.Status.Northbound.InternalDBAddress == told {
			continue
		}
		address := central.Status.Northbound.InternalDBAddress
		if fleet.Lab.Kubectl(ctx, site.Target, "exec", "-n", site.DemoNamespace, writerPod, "--",
			"bash", "-c", `echo "$0" >/tmp/new && mv /tmp/new /tmp/address`, address).Run() == nil {
			told = address
		}
	}
}

func checkWrites(t *testing.T, acknowledged string, undone period) (writes int, longestPause time.Duration) {
	t.Helper()
	stored := strings.Fields(northd(t, "ovn-nbctl", "--timeout=60", "--bare", "--columns=name", "list", "address_set"))
	var previous int64
	for line := range strings.Lines(acknowledged) {
		var name string
		var at int64
		_, err := fmt.Sscan(line, &name, &at)
		must(t, err)
		switch {
		case slices.Contains(stored, name):
			writes++
		case time.UnixMicro(at).Before(undone.from) || time.UnixMicro(at).After(undone.to):
			t.Errorf("%s was acknowledged, and is lost", name)
		}
		if previous > 0 {
			longestPause = max(longestPause, time.Duration(at-previous)*time.Microsecond)
		}
		previous = at
	}
	return writes, longestPause
}
