//go:build e2e && soak

package e2e

import (
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const componentLabel = "app.kubernetes.io/component"

// managerMoves are in the deck twice, since they count only early in a run.
var managerMoves = []move{
	{"kill ovn-operator's leader", killManager("ovn-operator")},
	{"kill vrouter-operator's leader", killManager("vrouter-operator")},
}

var faultMoves = []move{
	{"kill a Northbound member", killOne(componentLabel, "nb")},
	{"kill a Southbound member", killOne(componentLabel, "sb")},
	{"kill a northd", killOne(componentLabel, "northd")},
	{"kill an ovn-controller", killOne(componentLabel, "ovn-controller")},
	{"kill an Open vSwitch", killOne(componentLabel, "ovs")},
	{"kill a replica of the daemon", killOne("app.kubernetes.io/instance", demo.Daemon)},
	{"kill the agent", func(c *chaos) func() bool {
		return c.killProcess(site.RouterC, `kill -KILL "$(cat `+site.AgentPIDFile+`)"`)
	}},
	{"kill a guest agent", func(c *chaos) func() bool {
		return c.killProcess(pick(c, site.RouterA, site.RouterB, site.RouterP), killGuestAgent)
	}},
	{"kill Redis", func(c *chaos) func() bool {
		err := fleet.Lab.KillRedis()
		return func() bool {
			must(c.T, fleet.Lab.StartRedis(c.Context()))
			return err == nil
		}
	}},
	{"cut the operators from the target cluster", cutManagers(fmt.Sprintf("ip daddr %s tcp dport %d", site.Target.Address(), site.APIPort))},
	{"cut the operators from Proxmox", cutManagers(fmt.Sprintf("ip daddr { %s, %s }", site.PVE1.Address, site.PVE2.Address))},
	{"cut the agent from the daemon", func(c *chaos) func() bool {
		return drop(c.T, site.Target.Nodes()[0].Name(), "ip saddr "+site.RouterC.Address)
	}},
	{"cut off a Northbound member", cutMember("nb")},
	{"cut off a Southbound member", cutMember("sb")},
}

// killManager does nothing once the managers' memory is followed.
func killManager(operator string) func(*chaos) func() bool {
	return func(c *chaos) func() bool {
		if c.managers[operator] != nil {
			return nil
		}
		leader := &corev1.Pod{}
		key := client.ObjectKey{Namespace: lab.SystemNamespace, Name: leaderOf(c.T, operator)}
		if fleet.Management.Get(c.Context(), key, leader) != nil {
			return missed
		}
		return c.kill(fleet.Management, leader)
	}
}

func killOne(label, value string) func(*chaos) func() bool {
	return func(c *chaos) func() bool {
		if pod := c.pickPod(label, value); pod != nil {
			return c.kill(fleet.Target, pod)
		}
		return missed
	}
}

// kill deletes the pod too, or the kubelet's back-off would grow to minutes.
func (c *chaos) kill(cluster client.Client, pod *corev1.Pod) func() bool {
	err := signalPod(c.Context(), pod, "SIGKILL")
	must(c.T, client.IgnoreNotFound(cluster.Delete(c.Context(), pod)))
	return func() bool { return err == nil }
}

func (c *chaos) killProcess(router site.Router, script string) func() bool {
	_, err := fleet.Lab.Output(c.Context(), router.Name, "sh", "-ec", script)
	return func() bool { return err == nil }
}

func cutManagers(match string) func(*chaos) func() bool {
	return func(c *chaos) func() bool { return drop(c.T, site.Management.Nodes()[0].Name(), match) }
}

func cutMember(database string) func(*chaos) func() bool {
	return func(c *chaos) func() bool {
		if pod := c.pickPod(componentLabel, database); pod != nil {
			return cutOff(c.T, pod)
		}
		return missed
	}
}

// pickPod returns nil if none runs.
func (c *chaos) pickPod(label, value string) *corev1.Pod {
	choice := c.random.Int()
	running := slices.DeleteFunc(pods(c.T, fleet.Target, site.DemoNamespace, client.MatchingLabels{label: value}), func(pod corev1.Pod) bool {
		return pod.Status.Phase != corev1.PodRunning || pod.Status.PodIP == "" || pod.DeletionTimestamp != nil
	})
	if len(running) == 0 {
		return nil
	}
	return &running[choice%len(running)]
}
