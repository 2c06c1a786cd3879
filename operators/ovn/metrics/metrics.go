// Package metrics names and keeps the metrics that only the ovn-operator has.
package metrics

const prefix = "ovn_operator_"

// Labels that say which resource a series is about.
const (
	LabelCentral   = "ovncentral"
	LabelChassis   = "ovnchassis"
	LabelNamespace = "namespace"
)
