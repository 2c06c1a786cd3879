package kinds

import (
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

func TestHealthyUpgradeIsProgress(t *testing.T) {
	for _, c := range []struct {
		kind, reason string
		want         State
	}{
		{"ovncentral", v1alpha1.ReasonImageCheckRunning, Progressing},
		{"ovncentral", v1alpha1.ReasonUpgradeProgressing, Progressing},
		{"ovncentral", v1alpha1.ReasonWaitingForChassis, Progressing},
		{"ovncentral", v1alpha1.ReasonSchemaConversionFailed, NotReady},
		{"ovnchassis", v1alpha1.ReasonRolloutRunning, Progressing},
		{"ovnchassis", v1alpha1.ReasonRolloutWaiting, NotReady},
	} {
		kind, err := find(All(), c.kind)
		if err != nil {
			t.Fatal(err)
		}
		obj := kind.New()
		obj.CommonStatus().Conditions = []metav1.Condition{
			{Type: api.ConditionReady, Status: metav1.ConditionFalse, Reason: "NotAllReady"},
			{Type: api.ConditionReconciling, Status: metav1.ConditionTrue, Reason: c.reason},
		}
		if got := kind.Judge(obj); got.State != c.want || strings.HasPrefix(got.Advice, "Cure") {
			t.Errorf("want %s and advice of its own, got %s", c.want, got)
		}
	}
}
