package reconcile

import (
	"slices"
	"sync"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/internal/common/api"
)

// Names of the metrics about resources, which follow an operator's prefix and an underscore.
const (
	MetricResources             = "resources"
	MetricFalseCondition        = "false_condition"
	MetricCertificateRenewal    = "certificate_renewal_timestamp_seconds"
	MetricCertificateExpiration = "certificate_expiration_timestamp_seconds"
)

// States are the values of the label "state". Each resource is in one.
func States() []string {
	return []string{api.ConditionReady, api.ConditionReconciling, api.ConditionStalled, api.ConditionSuspended}
}

// Certificate is a certificate that a resource depends on.
type Certificate struct {
	Name                string
	Renewal, Expiration time.Time
}

type resourceKey struct {
	kind string
	types.NamespacedName
}

type falseCondition struct{ name, reason string }

type resourceState struct {
	state        string
	conditions   []falseCondition
	certificates []Certificate
}

// states reports what the last pass of each resource left in its status. Only the leader has passes, so replicas never
// count a resource twice. A resource that is well has no series of its own, which keeps a large fleet cheap to scrape.
type states struct {
	resources, falseCondition, renewal, expiration *prometheus.Desc

	mu   sync.RWMutex
	last map[resourceKey]resourceState
}

func newStates(prefix string) *states {
	describe := func(name, help string, labels ...string) *prometheus.Desc {
		return prometheus.NewDesc(prefix+"_"+name, help, append([]string{"kind", "namespace"}, labels...), nil)
	}
	return &states{
		resources: describe(MetricResources, "Resources that are Ready, Reconciling, Stalled or Suspended.", "state"),
		falseCondition: describe(MetricFalseCondition,
			"1 for each condition of a resource that is False.", "name", "state", "condition", "reason"),
		renewal:    describe(MetricCertificateRenewal, "When a resource's certificate is due to be renewed.", "name", "certificate"),
		expiration: describe(MetricCertificateExpiration, "When a resource's certificate expires.", "name", "certificate"),
		last:       map[resourceKey]resourceState{},
	}
}

func stateOf(conditions []metav1.Condition, summary string) string {
	switch {
	case meta.IsStatusConditionTrue(conditions, api.ConditionSuspended):
		return api.ConditionSuspended
	case meta.IsStatusConditionTrue(conditions, api.ConditionStalled):
		return api.ConditionStalled
	case meta.IsStatusConditionTrue(conditions, summary):
		return api.ConditionReady
	case meta.IsStatusConditionFalse(conditions, summary) && !meta.IsStatusConditionTrue(conditions, api.ConditionReconciling):
		// An idle resource is as a person wants it, like a suspended one.
		return api.ConditionSuspended
	default:
		return api.ConditionReconciling
	}
}

// record keeps the certificates of an earlier pass if this one did not get as far as them: they expire all the same.
func (s *states) record(key resourceKey, conditions []metav1.Condition, summary string, adverse []string, certificates []Certificate) {
	now := resourceState{state: stateOf(conditions, summary), certificates: certificates}
	for _, condition := range conditions {
		if condition.Status == metav1.ConditionFalse && !slices.Contains(adverse, condition.Type) {
			now.conditions = append(now.conditions, falseCondition{condition.Type, condition.Reason})
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if certificates == nil && now.state != api.ConditionReady {
		now.certificates = s.last[key].certificates
	}
	s.last[key] = now
}

func (s *states) forget(key resourceKey) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.last, key)
}

// Describe implements prometheus.Collector.
func (s *states) Describe(out chan<- *prometheus.Desc) {
	for _, desc := range []*prometheus.Desc{s.resources, s.falseCondition, s.renewal, s.expiration} {
		out <- desc
	}
}

// Collect implements prometheus.Collector.
func (s *states) Collect(out chan<- prometheus.Metric) {
	type group struct{ kind, namespace string }
	gauge := func(desc *prometheus.Desc, value int64, labels ...string) {
		out <- prometheus.MustNewConstMetric(desc, prometheus.GaugeValue, float64(value), labels...)
	}
	counts := map[group]map[string]int64{}

	s.mu.RLock()
	defer s.mu.RUnlock()
	for key, resource := range s.last {
		g := group{key.kind, key.Namespace}
		if counts[g] == nil {
			counts[g] = map[string]int64{}
		}
		counts[g][resource.state]++
		for _, condition := range resource.conditions {
			gauge(s.falseCondition, 1, key.kind, key.Namespace, key.Name, resource.state, condition.name, condition.reason)
		}
		for _, certificate := range resource.certificates {
			gauge(s.renewal, certificate.Renewal.Unix(), key.kind, key.Namespace, key.Name, certificate.Name)
			gauge(s.expiration, certificate.Expiration.Unix(), key.kind, key.Namespace, key.Name, certificate.Name)
		}
	}
	for g, byState := range counts {
		for _, state := range States() {
			gauge(s.resources, byState[state], g.kind, g.namespace, state)
		}
	}
}
