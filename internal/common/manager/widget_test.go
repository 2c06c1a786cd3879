package manager_test

import (
	"context"
	"maps"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"
	"sigs.k8s.io/controller-runtime/pkg/cache"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/internal/common/vpa"
)

// Widget is the smallest kind that uses all of the shared core. Its child is a ConfigMap of its own name.
type Widget struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              WidgetSpec `json:"spec"`
	Status            api.Status `json:"status,omitzero"`
}

type WidgetSpec struct {
	Cluster     string                   `json:"cluster,omitempty"`
	Data        map[string]string        `json:"data,omitempty"`
	Suspend     bool                     `json:"suspend,omitempty"`
	Autoscaling *api.VerticalAutoscaling `json:"autoscaling,omitempty"`
}

type WidgetList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata"`
	Items           []Widget `json:"items"`
}

func (w *Widget) CommonStatus() *api.Status { return &w.Status }
func (w *Widget) Suspended() bool           { return w.Spec.Suspend }
func (w *Widget) TargetCluster() string     { return w.Spec.Cluster }

func (w *Widget) DeepCopyObject() runtime.Object {
	c := &Widget{TypeMeta: w.TypeMeta, ObjectMeta: *w.DeepCopy(), Spec: w.Spec, Status: *w.Status.DeepCopy()}
	c.Spec.Data, c.Spec.Autoscaling = maps.Clone(w.Spec.Data), w.Spec.Autoscaling.DeepCopy()
	return c
}

func (l *WidgetList) DeepCopyObject() runtime.Object {
	c := &WidgetList{TypeMeta: l.TypeMeta, ListMeta: *l.DeepCopy()}
	for i := range l.Items {
		c.Items = append(c.Items, *l.Items[i].DeepCopyObject().(*Widget))
	}
	return c
}

var widgetVersion = schema.GroupVersion{Group: "test.switchyard.io", Version: "v1"}

func widgetCRD() *apiextensionsv1.CustomResourceDefinition {
	return &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: "widgets." + widgetVersion.Group},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: widgetVersion.Group,
			Scope: apiextensionsv1.NamespaceScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{Kind: "Widget", Plural: "widgets"},
			Versions: []apiextensionsv1.CustomResourceDefinitionVersion{{
				Name: widgetVersion.Version, Served: true, Storage: true,
				Subresources: &apiextensionsv1.CustomResourceSubresources{Status: &apiextensionsv1.CustomResourceSubresourceStatus{}},
				Schema: &apiextensionsv1.CustomResourceValidation{
					OpenAPIV3Schema: &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)},
				},
			}},
		},
	}
}

type widgetState struct {
	*reconcile.Pass[*Widget]
	children *child.Set
}

var widgetOperator = manager.Operator{
	Name: "widget-operator",
	Kinds: []func(*runtime.Scheme) error{vpav1.AddToScheme, func(scheme *runtime.Scheme) error {
		scheme.AddKnownTypes(widgetVersion, &Widget{}, &WidgetList{})
		metav1.AddToGroupVersion(scheme, widgetVersion)
		return nil
	}},
	Cache: func() map[client.Object]cache.ByObject {
		return map[client.Object]cache.ByObject{&corev1.ConfigMap{}: {Label: child.Selector()}}
	},
	Controllers: func(_ context.Context, rt *manager.Runtime) error {
		keeper := &child.Keeper[*Widget]{Env: rt.Children, Kinds: []client.Object{&corev1.ConfigMap{}, &vpav1.VerticalPodAutoscaler{}}}
		loop := &reconcile.Loop[*Widget]{Env: rt.Loop, Cleanup: keeper.Cleanup, Finalizer: child.Finalizer}
		loop.Sync = func(ctx context.Context, pass *reconcile.Pass[*Widget]) reconcile.Outcome {
			children, outcome := keeper.Open(ctx, pass)
			if children == nil {
				return reconcile.HoldAt(pass, "DataReady", outcome)
			}
			return reconcile.RunStages(ctx, widgetState{pass, children},
				[]reconcile.Step[widgetState]{{Name: "Data", Condition: "DataReady", Run: writeData}},
				[]reconcile.Step[widgetState]{{Name: "VPA", Condition: vpa.Condition, Run: autoscale}})
		}
		b := loop.Controller(rt.Manager)
		if err := keeper.Watch(b, &WidgetList{}); err != nil {
			return err
		}
		return b.Complete(loop)
	},
}

func writeData(ctx context.Context, s widgetState) reconcile.Outcome {
	data := &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: s.Object.Name}, Data: s.Object.Spec.Data}
	if err := s.children.Apply(ctx, data); err != nil {
		return reconcile.Failed("DataError", err)
	}
	return reconcile.Done("Written", "The data is written")
}

func autoscale(ctx context.Context, s widgetState) reconcile.Outcome {
	return vpa.Sync(ctx, s.children, vpa.Workload{Kind: "Deployment", Name: s.Object.Name, Autoscaling: s.Object.Spec.Autoscaling})
}

const namespace = "work"

// fleet is a management cluster and another.
type fleet struct{ home, away *testenv.Cluster }

func startFleet(t *testing.T) fleet {
	t.Helper()
	scheme, err := widgetOperator.Scheme()
	testenv.Must(t, err)
	f := fleet{
		home: testenv.Start(t, testenv.Setup{Scheme: scheme, CRDs: []*apiextensionsv1.CustomResourceDefinition{widgetCRD()}}),
		away: testenv.Start(t, testenv.Setup{Scheme: scheme}),
	}
	f.home.Namespace(t, namespace)
	f.away.Namespace(t, namespace)
	return f
}

func named(name string) metav1.ObjectMeta { return metav1.ObjectMeta{Namespace: namespace, Name: name} }

func (f fleet) create(t *testing.T, name, cluster string) *Widget {
	t.Helper()
	widget := &Widget{ObjectMeta: named(name), Spec: WidgetSpec{Cluster: cluster, Data: map[string]string{"a": "1", "b": "2"}}}
	testenv.Must(t, f.home.Client.Create(t.Context(), widget))
	return widget
}

func (f fleet) awaitReady(t *testing.T, widget *Widget) {
	t.Helper()
	testenv.AwaitCondition(t, f.home, widget, api.ConditionReady, metav1.ConditionTrue, api.ReasonAllReady)
}
