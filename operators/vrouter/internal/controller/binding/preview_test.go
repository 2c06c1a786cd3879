package binding

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

func answered(target string, answer v1.Preview) router {
	config := &v1.VRouterConfig{}
	config.Status.Preview = &answer
	config.Status.Conditions = []metav1.Condition{{Type: v1.ConditionPreviewed, Status: metav1.ConditionTrue}}
	return router{target: target, config: config}
}

func TestAnOldAnswerDoesNotCount(t *testing.T) {
	for name, outdate := range map[string]func(*v1.VRouterConfig){
		"a new spec":    func(c *v1.VRouterConfig) { c.Generation++ },
		"a new request": func(c *v1.VRouterConfig) { c.Annotations = map[string]string{api.AnnotationReconcileNow: "again"} },
		"a deletion":    func(c *v1.VRouterConfig) { c.DeletionTimestamp = new(metav1.Now()) },
	} {
		r := answered("a", v1.Preview{Diff: &v1.Diff{}})
		outdate(r.config)
		if got := sumUpPreviews([]router{r}, nil); len(got.Groups) > 0 || got.Pending.Total != 1 {
			t.Errorf("after %s the preview is %+v", name, got)
		}
	}
}

func TestAPreviewIsBoundedAndKeepsItsTotals(t *testing.T) {
	const each, kinds = 1200, 40
	lines := slices.Repeat([]string{strings.Repeat("é", 2000)}, 1000)
	var previews []router
	var spared []*v1.VRouterConfig
	for i := range each {
		name := fmt.Sprintf("%0253d", i)
		answer := v1.Preview{Diff: &v1.Diff{Lines: lines, Total: 5000, Digest: fmt.Sprint(i % kinds)}}
		if i%kinds >= kinds-maxGroups {
			answer.Rejected = lines[:50]
		}
		previews = append(previews, answered(name, answer), router{target: name, fault: errors.New(lines[0])}, router{target: name, config: &v1.VRouterConfig{}})
		spared = append(spared, &v1.VRouterConfig{Spec: v1.VRouterConfigSpec{TargetRef: v1.NameRef{Name: name}}})
	}
	got := sumUpPreviews(previews, spared)
	if encoded, err := json.Marshal(got); err != nil || len(encoded) > 300<<10 {
		t.Errorf("it takes %d bytes (%v)", len(encoded), err)
	}
	if got.TotalGroups != kinds || got.Pending.Total != each || got.Failed.Total != each || got.Removed.Total != each {
		t.Errorf("the totals are %d, %d, %d and %d", got.TotalGroups, got.Pending.Total, got.Failed.Total, got.Removed.Total)
	}
	// The groups with rejected lines came last, and are those that are kept.
	for _, group := range got.Groups {
		if group.TotalTargets != each/kinds || group.Diff.Total != 5000 || group.TotalRejected != 50 {
			t.Errorf("a group has %d routers, %d lines and %d rejected", group.TotalTargets, group.Diff.Total, group.TotalRejected)
		}
	}
}
