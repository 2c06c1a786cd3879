package metrics

import (
	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// The metric about changes to members, and its label.
const (
	MemberOperations = prefix + "member_operations_total"
	LabelOperation   = "operation"
)

var operations = prometheus.NewCounterVec(prometheus.CounterOpts{
	Name: MemberOperations, Help: "Operations on a database's members that have finished, by their type in status.",
}, []string{LabelCentral, LabelNamespace, LabelDatabase, LabelOperation})

func init() { ctrlmetrics.Registry.MustRegister(operations) }

// CountOperation records an operation that has finished.
func CountOperation(central types.NamespacedName, database, operation string) {
	operations.WithLabelValues(central.Name, central.Namespace, database, operation).Inc()
}

// ForgetOperations drops a central's series.
func ForgetOperations(central types.NamespacedName) {
	operations.DeletePartialMatch(prometheus.Labels{LabelCentral: central.Name, LabelNamespace: central.Namespace})
}
