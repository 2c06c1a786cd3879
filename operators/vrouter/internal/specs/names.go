// Package specs builds the children of a VRouterDaemon, and the address that it publishes. It reads no cluster.
package specs

import (
	"github.com/switchyard-operators/switchyard/internal/common/workload"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func component(daemon *v1.VRouterDaemon, suffix string) workload.Component {
	return workload.Component{Application: "vrouterdaemon", Instance: daemon.Name, Suffix: suffix}
}

// Server names the Deployment, its disruption budget and autoscaler, and its keypair.
func Server(daemon *v1.VRouterDaemon) workload.Component { return component(daemon, "server") }

// Control names the Service of ControlService, and the keypair that the operator calls it with.
func Control(daemon *v1.VRouterDaemon) workload.Component { return component(daemon, "control") }
