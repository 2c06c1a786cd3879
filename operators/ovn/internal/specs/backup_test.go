package specs

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestJobsFallBackToNorthd(t *testing.T) {
	const northd = "northd: {deployment: {priorityClassName: high, nodeSelector: {a: b}, tolerations: [{key: c}], affinity: {nodeAffinity: {}}, " +
		"resources: {limits: {cpu: 1}}}}\n"
	for jobs, want := range map[string]string{
		"null": "{priorityClassName: high, nodeSelector: {a: b}, tolerations: [{key: c}], affinity: {nodeAffinity: {}}}",
		"{priorityClassName: low, nodeSelector: {}, tolerations: [], affinity: {}}": "{priorityClassName: low, nodeSelector: {}, tolerations: [], affinity: {}}",
	} {
		got := backupWorkload(testenv.Parse[v1alpha1.OVNCentralSpec](t, northd+"jobs: "+jobs))
		if diff := cmp.Diff(*testenv.Parse[api.Workload](t, want), got); diff != "" {
			t.Errorf("jobs: %s (-want +got):\n%s", jobs, diff)
		}
	}
}
