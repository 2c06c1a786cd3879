package child

import (
	"errors"
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/target"
)

func TestWaitedOut(t *testing.T) {
	now := time.Now()
	unregistered := fmt.Errorf("x %w", target.ErrNotRegistered)
	for name, c := range map[string]struct {
		cause            error
		deleted, started time.Duration
		want             bool
	}{
		"long unregistered":          {unregistered, 5 * time.Minute, time.Hour, true},
		"deleted a moment ago":       {unregistered, 299 * time.Second, time.Hour, false},
		"manager started just now":   {unregistered, time.Hour, time.Minute, false},
		"registered but unreachable": {errors.New("refused"), time.Hour, time.Hour, false},
	} {
		if got := waitedOut(c.cause, now.Add(-c.deleted), now.Add(-c.started), now); got != c.want {
			t.Errorf("%s: got %t", name, got)
		}
	}
}

func TestManifestIsHeldOnlyByWhatWasApplied(t *testing.T) {
	desired := func() *corev1.Service {
		return &corev1.Service{
			TypeMeta:   metav1.TypeMeta{APIVersion: "v1", Kind: "Service"},
			ObjectMeta: metav1.ObjectMeta{Name: "db"},
			Spec:       corev1.ServiceSpec{Ports: []corev1.ServicePort{{Port: 1}}, PublishNotReadyAddresses: true},
		}
	}
	applied, err := newManifest(desired())
	if err != nil {
		t.Fatal(err)
	}
	for name, c := range map[string]struct {
		change func(wanted, stored *corev1.Service)
		held   bool
	}{
		"nothing changed":      {func(_, _ *corev1.Service) {}, true},
		"the server defaulted": {func(_, s *corev1.Service) { s.Spec.ClusterIP, s.Spec.Ports[0].Protocol = "10.0.0.1", "TCP" }, true},
		"a value was edited":   {func(_, s *corev1.Service) { s.Spec.Ports[0].Port = 2 }, false},
		"a flag was cleared":   {func(_, s *corev1.Service) { s.Spec.PublishNotReadyAddresses = false }, false},
		"a list was emptied":   {func(_, s *corev1.Service) { s.Spec.Ports = nil }, false},
		"a field is unwanted":  {func(w, _ *corev1.Service) { w.Spec.PublishNotReadyAddresses = false }, false},
	} {
		wanted, stored := desired(), desired()
		stored.TypeMeta, stored.Annotations = metav1.TypeMeta{}, applied.fields.GetAnnotations()
		c.change(wanted, stored)
		m, err := newManifest(wanted)
		if err != nil || m.heldBy(stored) != c.held {
			t.Errorf("%s: want held=%t (%v)", name, c.held, err)
		}
	}
}
