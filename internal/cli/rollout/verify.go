package rollout

import (
	"context"
	"fmt"
	"strings"

	"golang.org/x/sync/errgroup"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// shownFaults is how many failed routers are told in full.
const shownFaults = 3

// observation is what a binding's status rests on. A change to a template, to params or to a target leaves the
// binding's generation as it is, so only a new render can tell whether the status has seen it.
type observation struct {
	binding *v1.VRouterBinding
	sources render.Sources
	configs map[string]*v1.VRouterConfig
	// overtaken means that the binding changed while the rest was read.
	overtaken bool
}

func observe(ctx context.Context, cluster *kube.Cluster, binding *v1.VRouterBinding) (*observation, error) {
	o := &observation{binding: binding, sources: render.NewSources(), configs: map[string]*v1.VRouterConfig{}}
	group, listing := errgroup.WithContext(ctx)
	group.Go(func() error {
		return kube.Index(listing, cluster, cluster.Namespace, &v1.VRouterTemplateList{}, o.sources.Templates)
	})
	group.Go(func() error {
		return kube.Index(listing, cluster, cluster.Namespace, &v1.VRouterTargetList{}, o.sources.Targets)
	})
	group.Go(func() error {
		return kube.Index(listing, cluster, cluster.Namespace, &v1.VRouterConfigList{}, o.configs)
	})
	if len(binding.Spec.ParamsRefs) > 0 {
		group.Go(func() error {
			return kube.Index(listing, cluster, cluster.Namespace, &v1.VRouterParamsList{}, o.sources.Params)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	again := &v1.VRouterBinding{}
	err := cluster.Fetch(ctx, binding.Name, again)
	o.overtaken = again.ResourceVersion != binding.ResourceVersion
	return o, err
}

// verify lets a claimed end stand only if the present render and the configs bear it out.
func (o *observation) verify(claimed Progress) Progress {
	faults, behind := o.audit()
	switch {
	case o.overtaken:
	case claimed.State == Complete && len(faults)+len(behind) == 0:
		return claimed
	case claimed.State == Failed && len(faults) > 0:
		claimed.Message = strings.Join(faults[:min(len(faults), shownFaults)], "\n")
		if more := len(faults) - shownFaults; more > 0 {
			claimed.Message += fmt.Sprintf("\nand %d more", more)
		}
		return claimed
	}
	message := "Its status does not show the latest change"
	if len(behind) > 0 {
		message += ", for " + output.Some(behind)
	}
	if claimed.State == Failed {
		message += ". It still says: " + claimed.Message
	}
	return Progress{Namespace: claimed.Namespace, Name: claimed.Name, State: Waiting, Message: message}
}

// audit returns what has failed for good, and the targets that have yet to apply the present render.
func (o *observation) audit() (faults, behind []string) {
	results, err := render.Binding(o.binding, o.sources)
	if err != nil {
		return []string{err.Error()}, nil
	}
	for _, result := range results {
		if result.Err != nil {
			faults = append(faults, fmt.Sprintf("target %q: %v", result.Target, result.Err))
			continue
		}
		if fault := o.secretFault(result); fault != "" {
			return []string{fault}, nil
		}
		stored := o.configs[result.Config.Name]
		if stored == nil {
			behind = append(behind, result.Target)
			continue
		}
		switch report := kinds.Config.Judge(stored); {
		case !metav1.IsControlledBy(stored, o.binding):
			faults = append(faults, report.Ref()+" exists and is not owned by this binding")
		case !render.Holds(stored.Spec, result.Config.Spec):
			behind = append(behind, result.Target)
		case report.State == kinds.Stalled && stored.Status.Phase == v1.PhaseFailed:
			faults = append(faults, report.String())
		case report.State != kinds.Ready && report.State != kinds.Drifted:
			behind = append(behind, result.Target)
		}
	}
	return faults, behind
}

// secretFault takes the binding's word about a Secret that the render still needs, since the plugin reads none.
func (o *observation) secretFault(result render.Result) string {
	report := kinds.Binding.Judge(o.binding)
	for _, key := range result.Secrets {
		if report.Reason == v1.ReasonSecretUnavailable && strings.Contains(report.Message, fmt.Sprintf("Secret %q", key.Name)) {
			return report.Message
		}
	}
	return ""
}
