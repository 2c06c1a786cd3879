// Package render turns a binding, with the templates, params and targets that it names, into VRouterConfigs.
// It needs no cluster, and the same inputs always give the same configs.
package render

import (
	"cmp"
	"errors"
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/template"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// maxRunaways is how many targets may run into the work limit before a binding's other targets are spared the try.
const maxRunaways = 2

// FactoryDefaultsWarning is what a person should know about a config that has no config block.
const FactoryDefaultsWarning = vyos.FactoryDefaultsWarning

// StartsFromFactoryDefaults is true for a rendered spec that deserves FactoryDefaultsWarning.
func StartsFromFactoryDefaults(spec v1.VRouterConfigSpec) bool {
	return spec.Config == "" && !spec.Merges()
}

// SecretKey names a key of a Secret.
type SecretKey = vyos.SecretKey

// Sources are resources of the binding's namespace, by name. One that is absent is reported as not found.
type Sources struct {
	Templates map[string]*v1.VRouterTemplate
	Params    map[string]*v1.VRouterParams
	Targets   map[string]*v1.VRouterTarget
}

// NewSources returns sources that are ready to be filled.
func NewSources() Sources {
	return Sources{
		Templates: map[string]*v1.VRouterTemplate{},
		Params:    map[string]*v1.VRouterParams{},
		Targets:   map[string]*v1.VRouterTarget{},
	}
}

// Result is the render of one target: a config, or the reason why there is none.
type Result struct {
	Target string
	Config *v1.VRouterConfig
	// Secrets are the keys that the config has placeholders for, sorted.
	Secrets []SecretKey
	// Err does not repeat the target's name.
	Err error
}

// Binding renders each target once, in the order of Targets. Its error is a fault that all targets share.
func Binding(binding *v1.VRouterBinding, sources Sources) ([]Result, error) {
	return new(Memo).Binding(binding, sources)
}

// Binding renders as the function Binding does. Its configs are returned again later, so they must not be changed.
func (m *Memo) Binding(binding *v1.VRouterBinding, sources Sources) ([]Result, error) {
	r, err := newRenderer(binding, sources)
	if err != nil {
		return nil, err
	}
	names, err := Targets(binding, sources)
	if err != nil {
		return nil, err
	}
	results := make([]Result, 0, len(names))
	before, runaways := m.renew(r.inputs), 0
	for _, name := range names {
		result := Result{Target: name}
		switch target := sources.Targets[name]; {
		case target == nil:
			result.Err = notFound(v1.KindTarget, name)
		case runaways == maxRunaways:
			result.Err = fmt.Errorf("not rendered, because %d targets before it ran into the limit on work", runaways)
		default:
			result = m.render(r, target, before[name])
		}
		if errors.Is(result.Err, template.ErrTooMuchWork) {
			runaways++
		}
		results = append(results, result)
	}
	return results, nil
}

// renderer holds what a binding's targets share.
type renderer struct {
	binding *v1.VRouterBinding
	steps   []step
	params  template.Params
	// inputs are the versions of all that went into these.
	inputs []version
}

func newRenderer(binding *v1.VRouterBinding, sources Sources) (*renderer, error) {
	if errs := binding.Validate(); len(errs) > 0 {
		return nil, errs.ToAggregate()
	}
	r := &renderer{binding: binding, inputs: []version{versionOf(binding)}}
	for _, ref := range binding.References() {
		var err error
		switch ref.Kind {
		case v1.KindTemplate:
			err = r.addTemplate(ref.Name, sources.Templates[ref.Name])
		case v1.KindParams:
			err = r.addParams(ref.Name, sources.Params[ref.Name])
		}
		if err != nil {
			return nil, err
		}
	}
	var err error
	if r.params, err = r.params.Override(binding.Spec.Params.Raw); err != nil {
		return nil, fmt.Errorf("spec.params: %w", err)
	}
	return r, nil
}

func (r *renderer) addTemplate(name string, source *v1.VRouterTemplate) error {
	if source == nil {
		return notFound(v1.KindTemplate, name)
	}
	steps, err := compile(name, source.Spec)
	r.steps, r.inputs = append(r.steps, steps...), append(r.inputs, versionOf(source))
	return err
}

func (r *renderer) addParams(name string, source *v1.VRouterParams) (err error) {
	if source == nil {
		return notFound(v1.KindParams, name)
	}
	r.inputs = append(r.inputs, versionOf(source))
	if r.params, err = r.params.Override(source.Spec.Params.Raw); err != nil {
		return fmt.Errorf("%s %q: spec.params: %w", v1.KindParams, name, err)
	}
	return nil
}

func (r *renderer) render(target *v1.VRouterTarget) (*v1.VRouterConfig, []SecretKey, error) {
	params, err := r.params.Override(target.Spec.Params.Raw)
	if err != nil {
		return nil, nil, fmt.Errorf("spec.params: %w", err)
	}
	printed, err := execute(r.steps, params)
	if err == nil && r.binding.Spec.Merges() {
		err = printed.checkMergeable()
	}
	if err != nil {
		return nil, nil, err
	}
	spec := v1.VRouterConfigSpec{
		TargetRef:    v1.NameRef{Name: target.Name},
		Config:       printed.change.Block.String(),
		Commands:     printed.change.Commands.String(),
		Checks:       printed.checks.String(),
		ApplyOptions: *r.binding.Spec.ApplyOptions.DeepCopy(),
	}
	if err := vyos.CheckSize(spec.Config, spec.Commands); err != nil {
		return nil, nil, err
	}
	// The API server's defaults, so that a stored config compares equal to its render.
	spec.Mode, spec.Save = cmp.Or(spec.Mode, v1.ModeReplace), new(spec.Saves())
	spec.DeletionPolicy = cmp.Or(spec.DeletionPolicy, v1.DeletionPolicyRetain)
	labels := map[string]string{v1.LabelBinding: LabelValue(r.binding.Name), v1.LabelTarget: LabelValue(target.Name)}
	if shard := shardOf(r.binding, target); shard != "" {
		labels[api.LabelShard] = shard
	}
	return &v1.VRouterConfig{
		TypeMeta: metav1.TypeMeta{APIVersion: v1.GroupVersion.String(), Kind: v1.KindConfig},
		ObjectMeta: metav1.ObjectMeta{
			Namespace: r.binding.Namespace,
			Name:      ConfigName(r.binding.Name, target.Name),
			Labels:    labels,
		},
		Spec: spec,
	}, printed.change.Secrets(), nil
}

// shardOf puts the target first, so that all configs of a router are with one manager.
func shardOf(binding *v1.VRouterBinding, target *v1.VRouterTarget) string {
	return cmp.Or(target.Labels[api.LabelShard], binding.Labels[api.LabelShard])
}

func notFound(kind, name string) error { return fmt.Errorf("%s %q not found", kind, name) }
