package metrics

import (
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/types"
	ctrlmetrics "sigs.k8s.io/controller-runtime/pkg/metrics"
)

// The metric about upgrades, and its label.
const (
	UpgradePhaseStart = prefix + "upgrade_phase_start_timestamp_seconds"
	LabelPhase        = "phase"
)

var (
	phaseStart = prometheus.NewGaugeVec(prometheus.GaugeOpts{
		Name: UpgradePhaseStart, Help: "When a central's upgrade entered its present phase. Absent while none is under way.",
	}, []string{LabelCentral, LabelNamespace, LabelPhase})
	// phases spares a scrape the gap between dropping a central's series and setting the same one again.
	phases sync.Map
)

func init() { ctrlmetrics.Registry.MustRegister(phaseStart) }

// DateUpgrade records the phase of a central's upgrade.
func DateUpgrade(central types.NamespacedName, phase string, since time.Time) {
	phaseStart.WithLabelValues(central.Name, central.Namespace, phase).Set(float64(since.Unix()))
	if before, _ := phases.Swap(central, phase); before != phase {
		dropPhase(central, before)
	}
}

// ForgetUpgrade drops a central's series.
func ForgetUpgrade(central types.NamespacedName) {
	before, _ := phases.LoadAndDelete(central)
	dropPhase(central, before)
}

func dropPhase(central types.NamespacedName, stored any) {
	if phase, known := stored.(string); known {
		phaseStart.DeleteLabelValues(central.Name, central.Namespace, phase)
	}
}
