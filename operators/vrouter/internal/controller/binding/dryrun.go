package binding

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// dryRun keeps a stand-in for each target's config, and sums up what the routers say to those.
func (c controller) dryRun(ctx context.Context, p *pass, results []render.Result, owned inventory) reconcile.Outcome {
	binding := p.Object
	routers, err := c.observeAll(ctx, binding, results)
	if err != nil {
		return reconcile.Failed(v1.ReasonReconcileError, err)
	}
	binding.Status.Routers = count(routers, owned)
	for i := range results {
		result := &results[i]
		if result.Err = routers[i].fault; result.Err == nil {
			result.Config = standIn(binding, result.Config)
		}
	}
	previews := c.syncRouters(ctx, p, results)
	binding.Status.Preview = sumUpPreviews(previews, owned.spared)
	if slices.ContainsFunc(previews, func(r router) bool { return r.transient }) {
		return reconcile.Failed(v1.ReasonReconcileError, errors.New(list(faultsOf(previews), "; ")))
	}
	return judgePreview(binding.Status.Preview, previews)
}

func standIn(binding *v1.VRouterBinding, rendered *v1.VRouterConfig) *v1.VRouterConfig {
	preview := rendered.DeepCopy()
	preview.Name = render.PreviewName(binding.Name, rendered.Spec.TargetRef.Name)
	delete(preview.Labels, v1.LabelBinding)
	delete(preview.Labels, v1.LabelTarget)
	preview.Labels[v1.LabelPreviewFor] = render.LabelValue(binding.Name)
	preview.Spec.DryRun, preview.Spec.PreviewOf = true, rendered.Name
	if request := binding.Annotations[api.AnnotationReconcileNow]; request != "" {
		preview.Annotations = map[string]string{api.AnnotationReconcileNow: request}
	}
	return preview
}

func judgePreview(summary *v1.BindingPreview, previews []router) reconcile.Outcome {
	switch {
	case summary.Failed.Total > 0 && summary.Pending.Total == 0:
		first := summary.Failed.Targets[0]
		return reconcile.Blocked(v1.ReasonReconcileError, fmt.Sprintf("%d/%d routers cannot be previewed; target %q: %s",
			summary.Failed.Total, len(previews), first.Name, first.Message)).RequeueAfter(blockedInterval)
	case summary.Pending.Total > 0:
		return reconcile.Wait(v1.ReasonPreviewing, fmt.Sprintf("%d/%d routers have yet to answer; waiting for target %q",
			summary.Pending.Total, len(previews), summary.Pending.Targets[0].Name), blockedInterval)
	}
	changing, rejecting := 0, 0
	for _, r := range previews {
		if r.config.Status.Preview.Diff.Total > 0 {
			changing++
		}
		if len(r.config.Status.Preview.Rejected) > 0 {
			rejecting++
		}
	}
	return reconcile.Idle(v1.ReasonDryRun, fmt.Sprintf("%d/%d routers would change, %d reject lines, and %d would lose their config",
		changing, len(previews), rejecting, summary.Removed.Total))
}
