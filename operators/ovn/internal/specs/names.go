// Package specs builds the children of an OVNCentral and an OVNChassis, and the addresses that they publish.
// It reads no cluster.
package specs

import "github.com/switchyard-operators/switchyard/internal/common/workload"

func centralComponent(central, suffix string) workload.Component {
	return workload.Component{Application: "ovncentral", Instance: central, Suffix: suffix}
}

func chassisComponent(chassis, suffix string) workload.Component {
	return workload.Component{Application: "ovnchassis", Instance: chassis, Suffix: suffix}
}
