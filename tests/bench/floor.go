package bench

import (
	"context"
	"time"

	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// timeFloor is the least that a change of these configs could take: its writes by a bare client, and one apply. The
// writes go to copies, which admission checks but no controller sees.
func (f *fleet) timeFloor(ctx context.Context, configs []v1.VRouterConfig) (time.Duration, error) {
	target, copies := routerTarget(unserved, 0), make([]v1.VRouterConfig, len(configs))
	if err := f.Create(ctx, target); err != nil {
		return 0, err
	}
	err := each(ctx, len(configs), func(ctx context.Context, i int) error {
		config := &copies[i]
		config.ObjectMeta, config.Spec = named(unserved, configs[i].Name), configs[i].Spec
		config.Labels, config.Spec.TargetRef.Name = configs[i].Labels, target.Name
		if err := f.Create(ctx, config); err != nil {
			return err
		}
		config.Status = configs[i].Status
		return f.Status().Update(ctx, config)
	})
	if err != nil {
		return 0, err
	}
	began := time.Now()
	err = each(ctx, len(copies), func(ctx context.Context, i int) error { return f.writeChange(ctx, &copies[i]) })
	return time.Since(began) + meanApplyTime, err
}

// writeChange is a new spec, the attempt, its process, its result and the Event.
func (f *fleet) writeChange(ctx context.Context, config *v1.VRouterConfig) error {
	config.Spec.Commands = "set system option performance latency\n"
	if err := f.Update(ctx, config); err != nil {
		return err
	}
	for pid, phase := range []v1.Phase{v1.PhaseApplying, v1.PhaseApplying, v1.PhaseApplied} {
		before := config.DeepCopy()
		status := &config.Status
		status.Phase, status.Attempt.Result, status.ObservedGeneration = phase, string(phase), config.Generation
		status.ExecPID = int64(pid)
		for i := range status.Conditions {
			status.Conditions[i].Reason, status.Conditions[i].ObservedGeneration = string(phase), config.Generation
		}
		if err := f.Status().Patch(ctx, config, client.MergeFromWithOptions(before, client.MergeFromWithOptimisticLock{})); err != nil {
			return err
		}
	}
	return f.Create(ctx, &eventsv1.Event{
		ObjectMeta: named(unserved, config.Name), EventTime: metav1.NowMicro(), ReportingController: "bench", ReportingInstance: "bench",
		Action: "Reconcile", Reason: v1.ReasonApplied, Type: corev1.EventTypeNormal, Note: config.Status.Attempt.Message,
		Regarding: corev1.ObjectReference{Kind: v1.KindConfig, Namespace: unserved, Name: config.Name, UID: config.UID},
	})
}
