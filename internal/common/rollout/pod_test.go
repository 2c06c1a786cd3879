package rollout

import (
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

func TestDeletedPodStopsWithinItsGracePeriod(t *testing.T) {
	now := time.Unix(1000, 0)
	for name, c := range map[string]struct {
		deadline          *metav1.Time
		started, stopping bool
	}{
		"not deleted":    {nil, true, false},
		"just deleted":   {new(metav1.NewTime(now.Add(time.Second))), false, true},
		"on a dead node": {new(metav1.NewTime(now.Add(-time.Second))), false, false},
	} {
		pod := &corev1.Pod{ObjectMeta: metav1.ObjectMeta{DeletionTimestamp: c.deadline}, Status: corev1.PodStatus{Phase: corev1.PodRunning}}
		if started, stopping := PodStarted(pod), PodStopping(pod, now); started != c.started || stopping != c.stopping {
			t.Errorf("%s: started %t, stopping %t", name, started, stopping)
		}
	}
}
