package manager_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func TestWatchNamespacesLeavesTheOthersAlone(t *testing.T) {
	f := startFleet(t)
	f.home.Register(t, "away", f.away.Kubeconfig)
	f.home.Namespace(t, "other")
	outsider := &Widget{ObjectMeta: metav1.ObjectMeta{Namespace: "other", Name: "outsider"}}
	testenv.Must(t, f.home.Client.Create(t.Context(), outsider))

	f.home.Run(t, widgetOperator, func(options *manager.Options) { options.WatchNamespaces = []string{"empty", namespace} })
	f.awaitReady(t, f.create(t, "here", ""))
	f.awaitReady(t, f.create(t, "there", "away"))

	testenv.Must(t, testenv.Refresh(t, f.home, outsider))
	if len(outsider.Status.Conditions) > 0 {
		t.Errorf("a resource in another namespace has %v", outsider.Status.Conditions)
	}
}
