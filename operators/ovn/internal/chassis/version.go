package chassis

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	ctrl "sigs.k8s.io/controller-runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/rollout"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/ovsdb"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/upgrade"
)

// versionSample bounds the pods that are read to find one that can be asked.
const versionSample = 20

// learnVersion asks one ovn-controller, once for each installed image. A failure fails no step: an upgrade of the central
// takes an unknown version for an old one.
func (p *pass) learnVersion(ctx context.Context, imageBefore string) {
	status := &p.Object.Status
	if status.InstalledImage != imageBefore {
		status.InstalledVersion = ""
	}
	if status.InstalledVersion != "" || status.InstalledImage == "" || status.NumberReady == 0 {
		return
	}
	var err error
	if status.InstalledVersion, err = p.askVersion(ctx); err != nil {
		ctrl.LoggerFrom(ctx).Info("Cannot learn the version of ovn-controller", "error", err.Error())
	}
}

func (p *pass) askVersion(ctx context.Context) (string, error) {
	pods, err := p.pods(ctx, client.MatchingLabels(specs.Controller(p.Object.Name).Labels()), client.Limit(versionSample))
	i := slices.IndexFunc(pods, func(pod corev1.Pod) bool {
		return rollout.PodReady(&pod) && pod.Spec.Containers[0].Image == p.Object.Status.InstalledImage
	})
	if i < 0 {
		return "", err
	}
	answer, err := p.appctl(ctx, p.children.Cluster.Config, ovsdb.Controller(p.Object.Namespace, pods[i].Name), "version")
	return upgrade.ParseVersion(answer), err
}
