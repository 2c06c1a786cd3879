// Package specs builds the children of an OVNCentral, an OVNChassis and an OVNRestore, and the addresses that a central
// publishes. It reads no cluster.
package specs

import "github.com/switchyard-operators/switchyard/internal/common/workload"

func centralComponent(central, suffix string) workload.Component {
	return workload.Component{Application: "ovncentral", Instance: central, Suffix: suffix}
}

func restoreComponent(restore, suffix string) workload.Component {
	return workload.Component{Application: "ovnrestore", Instance: restore, Suffix: suffix}
}

func chassisComponent(chassis, suffix string) workload.Component {
	return workload.Component{Application: "ovnchassis", Instance: chassis, Suffix: suffix}
}
