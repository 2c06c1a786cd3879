package manager_test

import (
	"context"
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

	operator, started := widgetOperator, make(chan *manager.Runtime, 1)
	operator.Controllers = func(ctx context.Context, rt *manager.Runtime) error {
		started <- rt
		return widgetOperator.Controllers(ctx, rt)
	}
	f.home.Run(t, operator, func(options *manager.Options) { options.WatchNamespaces = []string{"empty", namespace} })
	f.awaitReady(t, f.create(t, "here", ""))
	f.awaitReady(t, f.create(t, "there", "away"))

	var all WidgetList
	if err := (<-started).Loop.Live.List(t.Context(), &all); err != nil || len(all.Items) != 2 {
		t.Errorf("a live list of all namespaces gave %v: %v", all.Items, err)
	}
	testenv.Must(t, testenv.Refresh(t, f.home, outsider))
	if len(outsider.Status.Conditions) > 0 {
		t.Errorf("a resource in another namespace has %v", outsider.Status.Conditions)
	}
}
