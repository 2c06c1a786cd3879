// Package vpa keeps a VerticalPodAutoscaler for each workload that opts in, and none for the others.
package vpa

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	vpav1 "k8s.io/autoscaler/vertical-pod-autoscaler/pkg/apis/autoscaling.k8s.io/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/child"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
)

// Condition is the condition that Sync's outcome belongs on.
const Condition = "VPAReady"

// Reasons of Condition.
const (
	ReasonReady        = "VPAReady"
	ReasonNotRequired  = "VPANotRequired"
	ReasonNotInstalled = "VPANotInstalled"
	ReasonError        = "VPAError"
)

// Workload is a Deployment, StatefulSet or DaemonSet that may opt in.
type Workload struct {
	Kind, Name string
	Labels     map[string]string
	// Autoscaling is nil for a workload that does not opt in.
	Autoscaling *api.VerticalAutoscaling
	// Floor is the minAllowed of each resource for which Autoscaling names none.
	Floor corev1.ResourceList
}

// Sync applies the autoscalers of the workloads that opt in and removes the owner's others. It never stops a pass:
// workloads run without their autoscalers.
func Sync(ctx context.Context, children *child.Set, workloads ...Workload) reconcile.Outcome {
	var wanted []*vpav1.VerticalPodAutoscaler
	var names []string
	for _, workload := range workloads {
		if workload.Autoscaling != nil {
			wanted, names = append(wanted, build(workload)), append(names, workload.Name)
		}
	}

	served, err := children.Cluster.Serves(&vpav1.VerticalPodAutoscaler{})
	if err != nil {
		return reconcile.Failed(api.ReasonCapabilityProbeFailed, err).Proceed()
	}
	if served {
		if err := replace(ctx, children, wanted, names); err != nil {
			return reconcile.Failed(ReasonError, err).Proceed()
		}
	}
	switch {
	case len(wanted) == 0:
		return reconcile.Done(ReasonNotRequired, "No workload sets verticalAutoscaling")
	case !served:
		return reconcile.Blocked(ReasonNotInstalled, fmt.Sprintf(
			"%s set verticalAutoscaling, but %s does not serve autoscaling.k8s.io/v1 VerticalPodAutoscaler",
			strings.Join(names, ", "), children.Cluster)).Proceed()
	default:
		return reconcile.Done(ReasonReady, "VerticalPodAutoscalers are applied for "+strings.Join(names, ", "))
	}
}

func replace(ctx context.Context, children *child.Set, wanted []*vpav1.VerticalPodAutoscaler, names []string) error {
	var existing vpav1.VerticalPodAutoscalerList
	if err := children.List(ctx, &existing); err != nil {
		return fmt.Errorf("listing VerticalPodAutoscalers: %w", err)
	}
	var errs error
	for i := range existing.Items {
		if !slices.Contains(names, existing.Items[i].Name) {
			errs = errors.Join(errs, children.Delete(ctx, &existing.Items[i]))
		}
	}
	for _, autoscaler := range wanted {
		errs = errors.Join(errs, children.Apply(ctx, autoscaler))
	}
	return errs
}

func build(workload Workload) *vpav1.VerticalPodAutoscaler {
	spec := workload.Autoscaling
	return &vpav1.VerticalPodAutoscaler{
		ObjectMeta: metav1.ObjectMeta{Name: workload.Name, Labels: workload.Labels},
		Spec: vpav1.VerticalPodAutoscalerSpec{
			TargetRef: &autoscalingv1.CrossVersionObjectReference{
				APIVersion: appsv1.SchemeGroupVersion.String(), Kind: workload.Kind, Name: workload.Name,
			},
			UpdatePolicy: &vpav1.PodUpdatePolicy{
				UpdateMode:  new(vpav1.UpdateMode(spec.UpdateMode)),
				MinReplicas: spec.MinReplicas,
			},
			ResourcePolicy: &vpav1.PodResourcePolicy{ContainerPolicies: []vpav1.ContainerResourcePolicy{{
				ContainerName:    vpav1.DefaultContainerResourcePolicy,
				ControlledValues: new(vpav1.ContainerControlledValuesRequestsOnly),
				MinAllowed:       minAllowed(spec, workload.Floor),
				MaxAllowed:       spec.MaxAllowed,
			}}},
		},
	}
}

// minAllowed fills in the floor, but never above maxAllowed, which the autoscaler would refuse.
func minAllowed(spec *api.VerticalAutoscaling, floor corev1.ResourceList) corev1.ResourceList {
	lowest := corev1.ResourceList{}
	for name, quantity := range floor {
		if highest, capped := spec.MaxAllowed[name]; capped && highest.Cmp(quantity) < 0 {
			quantity = highest
		}
		lowest[name] = quantity
	}
	maps.Copy(lowest, spec.MinAllowed)
	return lowest
}
