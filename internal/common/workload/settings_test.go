package workload

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func TestSameSettings(t *testing.T) {
	const built = `{volumes: [{name: tls, secret: {secretName: a}}], containers: [{name: c, image: i, env: [{name: A, value: a}]}]}`
	for change, same := range map[string]bool{
		`{terminationGracePeriodSeconds: 30, dnsPolicy: ClusterFirst}`:             true,
		`{volumes: [{name: other}], initContainers: [{name: new, image: i}]}`:      true,
		`{containers: [{name: c, image: i, args: [x], env: [{name: B}]}]}`:         true,
		`{containers: [{name: c, image: j}]}`:                                      false,
		`{containers: [{name: c, image: i, imagePullPolicy: Never}]}`:              false,
		`{containers: [{name: c, image: i, env: [{name: A, value: b}]}]}`:          false,
		`{containers: [{name: c, image: i, resources: {limits: {cpu: 1}}}]}`:       false,
		`{containers: [{name: c, image: i, lifecycle: {preStop: {sleep: null}}}]}`: false,
		`{volumes: [{name: tls, secret: {secretName: b}}]}`:                        false,
		`{nodeSelector: {a: b}}`:                      false,
		`{tolerations: [{operator: Exists}]}`:         false,
		`{affinity: {nodeAffinity: {}}}`:              false,
		`{topologySpreadConstraints: [{maxSkew: 1}]}`: false,
		`{priorityClassName: high}`:                   false,
		`{terminationGracePeriodSeconds: 5}`:          false,
	} {
		var before, after corev1.PodSpec
		for text, pod := range map[string]*corev1.PodSpec{built: &before, change: &after} {
			if err := yaml.UnmarshalStrict([]byte(text), pod); err != nil {
				t.Fatal(err)
			}
		}
		if SameSettings(&before, &after) != same || SameSettings(&after, &before) != same {
			t.Errorf("%s: want %t", change, same)
		}
	}
}
