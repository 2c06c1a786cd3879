//go:build e2e

package e2e

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const agentFile = agentconfig.Dir + "/" + agentconfig.File

var daemonCases = []contractCase{
	{"Redis killed in mid-apply changes the router once", redisKilled},
	{"the operator's replica killed in mid-apply changes the router once", operatorsReplicaKilled},
	{"the agent's replica killed in mid-apply changes the router once", agentsReplicaKilled},
	{"the agent killed in mid-apply changes the router once", agentKilled},
	{"a change that cuts the agent's link is undone", linkCut},
}

// killAgent returns once the agent has ended. The router starts another, unless it has no configuration for one.
func (r *trial) killAgent() {
	r.Helper()
	await(r.T, "an agent to kill", func(ctx context.Context) error {
		_, err := fleet.Lab.Output(ctx, r.router.Name, "sh", "-ec",
			`pid=$(cat "$1"); kill -KILL "$pid"; while [ -e "/proc/$pid" ]; do sleep 0.05; done`, "sh", site.AgentPIDFile)
		return err
	})
}

func stopAgent(r *trial) (mend func()) {
	r.run("mv", agentFile, agentFile+".hidden")
	r.killAgent()
	return func() { r.run("mv", agentFile+".hidden", agentFile) }
}

// awaitUnconfirmed waits until the last config is live. With no agent to confirm it, it must not be saved.
func (r *trial) awaitUnconfirmed() {
	r.Helper()
	await(r.T, "the change to be live", func(context.Context) error {
		if !strings.Contains(r.running(), r.mark) {
			return errors.New("the router lacks " + r.mark)
		}
		return nil
	})
	r.expectSaved(false)
}

// replica is a pod of the daemon, and what its metrics said.
type replica struct {
	pod              corev1.Pod
	agents, requests float64
}

// replicas waits until both have Redis, and one has the agent. That one comes first.
func (r *trial) replicas() (found []replica) {
	r.Helper()
	await(r.T, "two replicas and one agent", func(ctx context.Context) error {
		found = nil
		for _, pod := range pods(r.T, fleet.Target, site.DemoNamespace, client.MatchingLabels{"app.kubernetes.io/instance": demo.Daemon}) {
			if statuses := pod.Status.ContainerStatuses; len(statuses) == 0 || !statuses[0].Ready {
				return errors.New(pod.Name + " is not ready")
			}
			page, err := fleet.Lab.Output(ctx, pod.Spec.NodeName, "busybox", "wget", "-qO-", "http://"+pod.Status.PodIP+":8080/metrics")
			if err != nil || sumOf(r.T, page, metrics.DaemonRedisUp) != 1 {
				return errors.Join(err, errors.New(pod.Name+" lacks Redis"))
			}
			found = append(found, replica{pod, sumOf(r.T, page, metrics.DaemonAgents), sumOf(r.T, page, metrics.DaemonRequests)})
		}
		if len(found) != 2 || found[0].agents+found[1].agents != 1 {
			return fmt.Errorf("there are %d replicas, or not one agent", len(found))
		}
		return nil
	})
	if found[0].agents == 0 {
		found[0], found[1] = found[1], found[0]
	}
	return found
}

// sumOf adds up the series of a metric.
func sumOf(t *testing.T, page, metric string) (total float64) {
	t.Helper()
	for line := range strings.Lines(page) {
		if strings.HasPrefix(line, metric+" ") || strings.HasPrefix(line, metric+"{") {
			fields := strings.Fields(line)
			value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			must(t, err)
			total += value
		}
	}
	return total
}

// setApart has the agent dial until it is on another replica than the operator, so that each call crosses Redis.
func (r *trial) setApart() (agents, operators corev1.Pod) {
	r.Helper()
	await(r.T, "the agent and the operator to be on different replicas", func(context.Context) error {
		before := r.replicas()
		r.probe(vrouterv1.ReasonRouterReady)
		after := r.replicas()
		agents, operators = after[0].pod, after[1].pod
		if agents.UID == before[0].pod.UID && after[0].requests == before[0].requests && after[1].requests > before[1].requests {
			return nil
		}
		r.killAgent()
		return errors.New("both are on " + agents.Name)
	})
	return agents, operators
}

// killReplica deletes the pod too, so that the kubelet does not bring it back and the other must take over.
func (r *trial) killReplica(pod corev1.Pod) {
	r.Helper()
	must(r.T, signalPod(r.Context(), &pod, "SIGKILL"))
	must(r.T, fleet.Target.Delete(r.Context(), &pod, client.GracePeriodSeconds(0)))
}

// applyThrough does harm in the middle of a commit.
func (r *trial) applyThrough(harm func()) {
	r.Helper()
	release := r.writeAndHold()
	harm()
	r.passConfig(vrouterv1.ReasonApplying)
	release()
	r.expectAppliedOnce()
	r.expectRest()
}

func agentsReplicaKilled(r *trial) {
	agents, _ := r.setApart()
	r.applyThrough(func() { r.killReplica(agents) })
}

func operatorsReplicaKilled(r *trial) {
	_, operators := r.setApart()
	r.applyThrough(func() { r.killReplica(operators) })
}

func agentKilled(r *trial) { r.applyThrough(r.killAgent) }

func redisKilled(r *trial) {
	r.setApart()
	release := r.writeAndHold()
	start := func() { must(r.T, fleet.Lab.StartRedis(r.Context())) }
	defer start()
	must(r.T, fleet.Lab.KillRedis())
	r.probe(vrouterv1.ReasonProviderUnavailable, "Redis")
	release()
	// The agent confirms with no Redis, and the operator cannot know.
	r.expectCommits(1)
	r.expectSaved(true)
	r.passConfig(vrouterv1.ReasonApplying)
	start()
	r.awaitConfig(vrouterv1.ReasonApplied)
	r.expectRest()
}

func linkCut(r *trial) {
	r.run("sh", "-ec", `cp -p "$1" "$1.before"; echo 'grace_period: 5s' >>"$1"`, "sh", agentFile)
	restore := sync.OnceFunc(func() {
		r.run("mv", agentFile+".before", agentFile)
		r.killAgent()
	})
	defer restore()
	r.killAgent()
	r.probe(vrouterv1.ReasonRouterReady)

	linkLosses := func() string { return r.run("cat", "/sys/class/net/"+site.AgentNIC+"/carrier_down_count") }
	expectUnchanged, lossesBefore := r.unchanged(), linkLosses()
	r.write(withCommands("set interfaces ethernet " + site.AgentNIC + " disable"))
	r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonReverted, "undone", "the agent did not reach its server within 5 seconds")
	expectUnchanged()
	r.probe(vrouterv1.ReasonRouterReady)
	r.expectCommits(2) // the change, and its restore
	if linkLosses() == lossesBefore {
		r.Error("the link never went down")
	}
	restore()
	r.probe(vrouterv1.ReasonRouterReady)
	r.apply()
}
