package diff

import (
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/switchyard-operators/switchyard/internal/cli/ask"
	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// Reasons why a router is not asked.
const (
	reasonTargetNotStored = "TargetNotStored"
	reasonProviderDiffers = "ProviderDiffers"
)

// plan is what to ask the routers, and what is known without them.
type plan struct {
	warn      func(string)
	questions []ask.Question
	// known has a group of one router for each outcome that needs no answer.
	known  []Group
	faults []error
}

func (p *plan) add(o overlay) {
	first, rendered := len(p.questions), sets.New[string]()
	for _, name := range slices.Sorted(maps.Keys(o.applied.Bindings)) {
		if binding := o.applied.Bindings[name]; binding.DeletionTimestamp.IsZero() {
			rendered.Insert(p.addBinding(o, binding)...)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(o.files.Configs)) {
		switch config := o.files.Configs[name]; {
		case config.OnlyAsks():
			p.warn(describe(v1.KindConfig, config) + ": skipped, because it has previewOf or import")
		case rendered.Has(name):
			p.warn(describe(v1.KindConfig, config) + ": skipped, because a binding writes it")
		default:
			p.addConfig(o, config)
		}
	}
	p.addMoved(o)
	p.warnOfRivals(p.questions[first:])
}

// addBinding plans for those of a binding's routers that the files concern, and returns the names of their configs.
func (p *plan) addBinding(o overlay, binding *v1.VRouterBinding) (configs []string) {
	all := o.concernsAll(binding)
	// A bad selector selects nothing here, and fails the render below.
	targets, _ := render.Targets(binding, o.applied.Sources)
	concerned := func(target string) bool { return all || o.files.Targets[target] != nil }
	kept := sets.New(targets...)
	for _, config := range o.stored.Configs {
		if target := config.Spec.TargetRef.Name; bindingOf(config) == binding.Name && !config.OnlyAsks() && concerned(target) && !kept.Has(target) {
			p.lose(config, config.Spec.CleansUp())
		}
	}
	if !all && !slices.ContainsFunc(targets, concerned) {
		return nil
	}
	what := describe(v1.KindBinding, binding)
	p.warnIfHeld(what, binding.Spec.Suspend, binding.Spec.DryRun)
	results, err := render.Binding(binding, o.applied.Sources)
	if err != nil {
		p.faults = append(p.faults, fmt.Errorf("%s: %w", what, err))
	}
	if err == nil && len(results) == 0 {
		p.warn(what + ": its targetSelector matches no target")
	}
	for _, result := range results {
		if !concerned(result.Target) {
			continue
		}
		name := render.ConfigName(binding.Name, result.Target)
		configs = append(configs, name)
		switch stored := o.stored.Configs[name]; {
		case result.Err != nil:
			p.faults = append(p.faults, fmt.Errorf("%s: target %q: %w", what, result.Target, result.Err))
		case stored != nil && bindingOf(stored) != binding.Name:
			p.faults = append(p.faults, fmt.Errorf("%s: %s %q exists and is not owned by this binding", what, v1.KindConfig, name))
		default:
			p.preview(o, result.Config)
		}
	}
	return configs
}

func (p *plan) addConfig(o overlay, config *v1.VRouterConfig) {
	what, ref := describe(v1.KindConfig, config), config.TargetReference()
	switch {
	case !ref.Within(o.namespace):
		p.faults = append(p.faults, fmt.Errorf("%s: %w", what, ref.CheckNamespace(o.namespace)))
	case o.applied.Targets[ref.Name] == nil:
		p.faults = append(p.faults, fmt.Errorf("%s: %s %q not found", what, ref.Kind, ref.Name))
	default:
		switch stored := o.stored.Configs[config.Name]; {
		case stored == nil:
		case bindingOf(stored) != "":
			p.warn(fmt.Sprintf("%s: %s %q keeps it, and would undo a change", what, v1.KindBinding, bindingOf(stored)))
		case stored.Spec.TargetRef.Name != ref.Name:
			p.lose(stored, false)
		}
		p.warnIfHeld(what, config.Spec.Suspend, config.Spec.DryRun)
		p.preview(o, config)
	}
}

// addMoved adds the stored direct configs that would follow their target to another router.
func (p *plan) addMoved(o overlay) {
	for name, config := range o.stored.Configs {
		target := config.Spec.TargetRef.Name
		if o.files.Targets[target] == nil || o.files.Configs[name] != nil || bindingOf(config) != "" || config.OnlyAsks() {
			continue
		}
		if reason, _ := o.obstacle(target); reason != "" {
			p.preview(o, config)
		}
	}
}

func (p *plan) preview(o overlay, config *v1.VRouterConfig) {
	if reason, message := o.obstacle(config.Spec.TargetRef.Name); reason != "" {
		p.known = append(p.known, Group{Outcome: NoAnswer, Reason: reason, Message: message, Routers: routerOf(config)})
		return
	}
	spec := config.Spec
	spec.PreviewOf = config.Name
	p.questions = append(p.questions, ask.Question{Namespace: o.namespace, Spec: spec})
}

func (p *plan) lose(config *v1.VRouterConfig, cleansUp bool) {
	message := "The router keeps its configuration, which this config no longer manages"
	if cleansUp {
		message = "The config's paths are removed from the router, as its deletionPolicy is Delete"
	}
	p.known = append(p.known, Group{Outcome: LosesConfig, Message: message, Routers: routerOf(config)})
}

func (p *plan) warnIfHeld(what string, suspend, dryRun bool) {
	switch {
	case suspend:
		p.warn(what + ": no router changes while spec.suspend is set")
	case dryRun:
		p.warn(what + ": no router changes while spec.dryRun is set")
	}
}

// warnOfRivals tells what the operator cannot, since it compares a preview only with the configs that are stored.
func (p *plan) warnOfRivals(questions []ask.Question) {
	first := map[string]v1.VRouterConfigSpec{}
	for _, question := range questions {
		spec := question.Spec
		if other, shared := first[spec.TargetRef.Name]; !shared {
			first[spec.TargetRef.Name] = spec
		} else if !other.Merges() || !spec.Merges() {
			p.warn(fmt.Sprintf("the configs %q and %q are both for target %q, which needs mode Merge in both", other.PreviewOf, spec.PreviewOf, spec.TargetRef.Name))
		}
	}
}

func describe(kind string, obj kinds.Object) string {
	return fmt.Sprintf("%s %s/%s", kind, obj.GetNamespace(), obj.GetName())
}

func routerOf(config *v1.VRouterConfig) []Router {
	return []Router{{Namespace: config.Namespace, Target: config.Spec.TargetRef.Name, Config: config.Name}}
}
