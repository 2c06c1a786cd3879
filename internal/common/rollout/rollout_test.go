package rollout

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func judge[T any](t *testing.T, verdict func(*T) bool, cases map[string]bool) {
	t.Helper()
	for fields, want := range cases {
		obj := new(T)
		if err := yaml.UnmarshalStrict([]byte("{metadata: {generation: 2}, "+fields+"}"), obj); err != nil {
			t.Fatal(err)
		}
		if got := verdict(obj); got != want {
			t.Errorf("%T %s: got %v", obj, fields, got)
		}
	}
}

func TestWorkloads(t *testing.T) {
	judge(t, StatefulSetDone, map[string]bool{
		"spec: {replicas: 3}, status: {observedGeneration: 2, updatedReplicas: 3, readyReplicas: 3}": true,
		"spec: {replicas: 3}, status: {observedGeneration: 1, updatedReplicas: 3, readyReplicas: 3}": false,
		"spec: {replicas: 3}, status: {observedGeneration: 2, updatedReplicas: 1, readyReplicas: 3}": false,
		"spec: {replicas: 3}, status: {observedGeneration: 2, updatedReplicas: 3, readyReplicas: 2}": false,
	})
	judge(t, DeploymentDone, map[string]bool{
		"status: {observedGeneration: 2, replicas: 1, updatedReplicas: 1, availableReplicas: 1}": true,
		"status: {observedGeneration: 1, replicas: 1, updatedReplicas: 1, availableReplicas: 1}": false,
		"status: {observedGeneration: 2, replicas: 2, updatedReplicas: 1, availableReplicas: 1}": false,
	})
	judge(t, DaemonSetReady, map[string]bool{
		"status: {observedGeneration: 2}": true,
		"status: {}":                      false,
		"status: {observedGeneration: 2, desiredNumberScheduled: 2, numberReady: 1, updatedNumberScheduled: 2}": false,
		"status: {observedGeneration: 2, desiredNumberScheduled: 2, numberReady: 2, updatedNumberScheduled: 1}": true,
	})
}

func TestFailure(t *testing.T) {
	for container, want := range map[string]string{
		`state: {terminated: {exitCode: 0, message: done}}`:                        "",
		`ready: true, lastState: {terminated: {exitCode: 1, message: past}}`:       "",
		`state: {terminated: {exitCode: 1, message: "first\nlast\n"}}`:             "container c of pod p failed: last",
		`state: {waiting: {}}, lastState: {terminated: {exitCode: 1, message: a}}`: "container c of pod p failed: a",
		`state: {terminated: {exitCode: 137, reason: OOMKilled}}`:                  "container c of pod p failed: OOMKilled, exit code 137",
	} {
		var pod corev1.Pod
		if err := yaml.UnmarshalStrict([]byte("{metadata: {name: p}, status: {containerStatuses: [{name: c, "+container+"}]}}"), &pod); err != nil {
			t.Fatal(err)
		}
		if got := Failure([]corev1.Pod{{}, pod}); got != want {
			t.Errorf("%s: got %q, want %q", container, got, want)
		}
	}
}
