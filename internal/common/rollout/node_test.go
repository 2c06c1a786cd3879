package rollout

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
)

func TestNodeRepels(t *testing.T) {
	judge(t, func(node *corev1.Node) bool {
		return NodeRepels(node, []corev1.Toleration{{Key: "ours", Operator: corev1.TolerationOpExists}})
	}, map[string]bool{
		"spec: {}": false,
		"spec: {taints: [{key: ours, effect: NoExecute}]}":                              false,
		"spec: {taints: [{key: other, effect: PreferNoSchedule}]}":                      false,
		"spec: {taints: [{key: node.kubernetes.io/unschedulable, effect: NoSchedule}]}": false,
		"spec: {taints: [{key: node.kubernetes.io/not-ready, effect: NoSchedule}]}":     true,
		"spec: {taints: [{key: other, effect: NoSchedule}]}":                            true,
	})
}
