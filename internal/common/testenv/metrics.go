package testenv

import (
	"fmt"
	"slices"
	"testing"

	"k8s.io/apimachinery/pkg/labels"
	"sigs.k8s.io/controller-runtime/pkg/metrics"
)

// Gauges are the values of the process's gauges or counters that have the name and the labels, sorted.
func Gauges(t testing.TB, name string, want labels.Set) []float64 {
	t.Helper()
	families, err := metrics.Registry.Gather()
	Must(t, err)
	var values []float64
	for _, family := range families {
		for _, series := range family.GetMetric() {
			has := labels.Set{}
			for _, label := range series.GetLabel() {
				has[label.GetName()] = label.GetValue()
			}
			if family.GetName() == name && labels.SelectorFromValidatedSet(want).Matches(has) {
				values = append(values, series.GetGauge().GetValue()+series.GetCounter().GetValue())
			}
		}
	}
	slices.Sort(values)
	return values
}

// AwaitGauges waits until Gauges gives exactly these values.
func AwaitGauges(t testing.TB, name string, want labels.Set, values ...float64) {
	t.Helper()
	Eventually(t, fmt.Sprintf("%s{%s} is %v", name, want, values), func() error {
		if got := Gauges(t, name, want); !slices.Equal(got, values) {
			return fmt.Errorf("it is %v", got)
		}
		return nil
	})
}
