package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// The metric about a chassis's rollout, its label, and that label's values.
const (
	RolloutNodes = prefix + "chassis_rollout_nodes"
	LabelState   = "state"

	StateOutdated   = "outdated"
	StateRestarting = "restarting"
	StateSkipped    = "skipped"
)

var rolloutNodes = prometheus.NewGaugeVec(prometheus.GaugeOpts{
	Name: RolloutNodes, Help: "Nodes that are outdated, restarting, or skipped while down or tainted. A node can be outdated and one of the others.",
}, []string{LabelChassis, LabelNamespace, LabelState})

func init() { ctrlmetrics.Registry.MustRegister(rolloutNodes) }

// ReportRollout records how far a chassis's rollout has come.
func ReportRollout(chassis types.NamespacedName, outdated, restarting, skipped int) {
	for state, nodes := range map[string]int{StateOutdated: outdated, StateRestarting: restarting, StateSkipped: skipped} {
		rolloutNodes.WithLabelValues(chassis.Name, chassis.Namespace, state).Set(float64(nodes))
	}
}

// ForgetRollout drops a chassis's series.
func ForgetRollout(chassis types.NamespacedName) {
	rolloutNodes.DeletePartialMatch(prometheus.Labels{LabelChassis: chassis.Name, LabelNamespace: chassis.Namespace})
}
