package webhook

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// A running operator removes the finalizer too soon for a test on an API server to make the spec stale first.
func TestStaleSpecDoesNotKeepTheInheritedFinalizer(t *testing.T) {
	validator := rules[*v1.VRouterBinding]{kind: v1.KindBinding, check: cluster{}.checkBinding}
	old := &v1.VRouterBinding{ObjectMeta: metav1.ObjectMeta{Generation: 1, Finalizers: []string{v1.FinalizerInherited}}}
	for name, c := range map[string]struct {
		next     metav1.ObjectMeta
		admitted bool
	}{
		"only the finalizer goes": {metav1.ObjectMeta{Generation: 1}, true},
		"the spec changes too":    {metav1.ObjectMeta{Generation: 2}, false},
		"the finalizer stays":     {old.ObjectMeta, false},
	} {
		if _, err := validator.ValidateUpdate(t.Context(), old, &v1.VRouterBinding{ObjectMeta: c.next}); (err == nil) != c.admitted {
			t.Errorf("%s: got %v", name, err)
		}
	}
}
