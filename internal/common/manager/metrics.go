package manager

import (
	"errors"
	"fmt"

	"github.com/prometheus/client_golang/prometheus"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// publish adds collectors to the process's registry until withdraw is called. If a process runs an operator twice at
// once, the first run keeps the names.
func publish(collectors ...prometheus.Collector) (withdraw func(), err error) {
	var own []prometheus.Collector
	withdraw = func() {
		for _, collector := range own {
			metrics.Registry.Unregister(collector)
		}
	}
	for _, collector := range collectors {
		err := metrics.Registry.Register(collector)
		if _, taken := errors.AsType[prometheus.AlreadyRegisteredError](err); taken {
			continue
		}
		if err != nil {
			withdraw()
			return nil, fmt.Errorf("registering metrics: %w", err)
		}
		own = append(own, collector)
	}
	return withdraw, nil
}
