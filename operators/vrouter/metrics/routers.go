package metrics

import "github.com/prometheus/client_golang/prometheus"

const (
	// DriftedRouters counts the routers that have drifted from a config. Its label is namespace.
	DriftedRouters = "vrouter_operator_drifted_routers"
	// Attempts counts the applies and dry runs that have ended. Its labels are namespace and result.
	Attempts = "vrouter_operator_attempts_total"
)

// NewDriftedRouters is DriftedRouters.
func NewDriftedRouters() *prometheus.GaugeVec {
	return prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: DriftedRouters, Help: "Routers that differ from what was read back after the last apply of a VRouterConfig.",
	}, []string{"namespace"})
}

// NewAttempts is Attempts.
func NewAttempts() *prometheus.CounterVec {
	return prometheus.NewCounterVec(prometheus.CounterOpts{
		Name: Attempts, Help: "Applies and dry runs that have ended, by the reason of the Applied condition, such as Applied, Reverted or DryRun.",
	}, []string{"namespace", "result"})
}
