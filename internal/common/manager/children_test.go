package manager_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/internal/common/vpa"
)

func awaitData(t *testing.T, cluster *testenv.Cluster, widget *Widget) *corev1.ConfigMap {
	t.Helper()
	data := &corev1.ConfigMap{ObjectMeta: named(widget.Name)}
	testenv.Eventually(t, "the child holds the widget's data", func() error {
		if err := testenv.Refresh(t, cluster, data); err != nil || maps.Equal(data.Data, widget.Spec.Data) {
			return err
		}
		return fmt.Errorf("it holds %v", data.Data)
	})
	return data
}

func TestChildren(t *testing.T) {
	f := startFleet(t)
	f.home.Register(t, "away", f.away.Kubeconfig, namespace)
	stop := f.home.Run(t, widgetOperator)

	for clusterName, cluster := range map[string]*testenv.Cluster{"": f.home, "away": f.away} {
		t.Run("on cluster "+clusterName, func(t *testing.T) {
			widget := f.create(t, "on"+clusterName, clusterName)
			f.awaitReady(t, widget)
			data := awaitData(t, cluster, widget)
			if remote := clusterName != ""; metav1.IsControlledBy(data, widget) == remote || (len(widget.Finalizers) == 1) != remote {
				t.Errorf("owners %v, finalizers %v", data.OwnerReferences, widget.Finalizers)
			}

			testenv.Edit(t, cluster, data, func() { data.Data["a"] = "edited" })
			awaitData(t, cluster, widget)
			testenv.Must(t, cluster.Client.Delete(t.Context(), data))
			awaitData(t, cluster, widget)
			testenv.Edit(t, f.home, widget, func() { delete(widget.Spec.Data, "b") })
			awaitData(t, cluster, widget)

			testenv.Edit(t, f.home, widget, func() { widget.Spec.Autoscaling = &api.VerticalAutoscaling{UpdateMode: "Off"} })
			testenv.AwaitCondition(t, f.home, widget, api.ConditionStalled, metav1.ConditionTrue, vpa.ReasonNotInstalled)
			cluster.InstallCRDs(t, testenv.AutoscalerCRD(t))
			f.awaitReady(t, widget)
			autoscaler := &vpav1.VerticalPodAutoscaler{ObjectMeta: named(widget.Name)}
			testenv.Must(t, cluster.Client.Delete(t.Context(), autoscaler))
			testenv.Eventually(t, "the late kind is watched", func() error { return testenv.Refresh(t, cluster, autoscaler) })
			testenv.Edit(t, f.home, widget, func() { widget.Spec.Autoscaling = nil })
			testenv.AwaitGone(t, cluster, autoscaler)
			f.awaitReady(t, widget)
		})
	}

	t.Run("a foreign object is neither overwritten nor swept", func(t *testing.T) {
		for name, labels := range map[string]map[string]string{
			"unlabelled": nil,
			"rival": {
				child.LabelOwnerKind: "Widget", child.LabelOwnerName: "rival", child.LabelOwnerNamespace: namespace,
				child.LabelManagementCluster: "another",
			},
		} {
			foreign := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name, Labels: labels}}
			testenv.Must(t, f.away.Client.Create(t.Context(), foreign))
			version := foreign.ResourceVersion

			widget := f.create(t, name, "away")
			clash := testenv.AwaitCondition(t, f.home, widget, "DataReady", metav1.ConditionFalse, "DataError")
			if !strings.Contains(clash.Message, "refusing to overwrite ConfigMap work/"+name) {
				t.Errorf("message: %s", clash.Message)
			}
			problem := map[string]string{"kind": "Widget", "namespace": namespace, "name": name, "condition": "DataReady", "reason": "DataError"}
			testenv.AwaitGauges(t, "widget_operator_false_condition", problem, 1)
			testenv.Must(t, f.home.Client.Delete(t.Context(), widget))
			testenv.AwaitGone(t, f.home, widget)
			testenv.AwaitGauges(t, "widget_operator_false_condition", map[string]string{"name": name})
			if err := testenv.Refresh(t, f.away, foreign); err != nil || foreign.ResourceVersion != version {
				t.Errorf("%s was touched: %v", name, err)
			}
		}
	})

	t.Run("suspend holds writes, and deletion sweeps", func(t *testing.T) {
		widget := f.create(t, "paused", "away")
		data := awaitData(t, f.away, widget)
		testenv.Edit(t, f.home, widget, func() { widget.Spec.Suspend, widget.Spec.Data["a"] = true, "later" })
		testenv.AwaitCondition(t, f.home, widget, api.ConditionSuspended, metav1.ConditionTrue, api.ReasonSuspended)
		if err := testenv.Refresh(t, f.away, data); err != nil || data.Data["a"] != "1" {
			t.Errorf("the child holds %v: %v", data.Data, err)
		}
		suspended := map[string]string{"kind": "Widget", "namespace": namespace, "state": "Suspended"}
		testenv.AwaitGauges(t, "widget_operator_resources", suspended, 1)
		testenv.Edit(t, f.home, widget, func() { widget.Spec.Suspend = false })
		awaitData(t, f.away, widget)
		testenv.AwaitGauges(t, "widget_operator_resources", suspended, 0)
		f.home.AwaitEvent(t, widget, api.ReasonResumed)

		testenv.Must(t, f.home.Client.Delete(t.Context(), widget))
		testenv.AwaitGone(t, f.home, widget)
		if testenv.Refresh(t, f.away, data) == nil {
			t.Error("the child outlived its owner")
		}
	})

	t.Run("settled resources cost no write across a restart", func(t *testing.T) {
		stop()
		writes := f.home.Writes()
		f.home.Run(t, widgetOperator)
		for _, name := range []string{"on", "onaway"} {
			testenv.RequestPass(t, f.home, &Widget{ObjectMeta: named(name)})
		}
		if made := f.home.Writes() - writes; made != 2 {
			t.Errorf("%d writes, where only the two requests need their echo", made)
		}
	})
}
