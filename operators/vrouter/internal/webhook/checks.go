package webhook

import (
	"context"
	"fmt"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"sigs.k8s.io/controller-runtime/pkg/client"
	"sigs.k8s.io/controller-runtime/pkg/webhook/admission"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/template"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func checkTemplate(_ context.Context, t *v1.VRouterTemplate) (field.ErrorList, error) {
	var errs field.ErrorList
	for _, part := range []struct{ name, text string }{{"config", t.Spec.Config}, {"commands", t.Spec.Commands}, {"checks", t.Spec.Checks}} {
		if _, err := template.Parse(part.text); err != nil {
			errs = append(errs, field.Invalid(field.NewPath("spec", part.name), field.OmitValueType{}, err.Error()))
		}
	}
	return errs, nil
}

// checkAlone is the check of a kind whose rules need no other object.
func checkAlone[T interface{ Validate() field.ErrorList }](_ context.Context, obj T) (field.ErrorList, error) {
	return obj.Validate(), nil
}

func warnOfProxmoxCluster(proxmox *v1.ProxmoxCluster) admission.Warnings {
	for i, endpoint := range proxmox.Spec.Endpoints {
		if root, _ := v1.ProxmoxAPIURL(endpoint); strings.HasPrefix(root, "http:") {
			return admission.Warnings{fmt.Sprintf("spec.endpoints[%d] is not https, so the API token travels unencrypted", i)}
		}
	}
	return nil
}

func (c cluster) checkBinding(ctx context.Context, binding *v1.VRouterBinding) (field.ErrorList, error) {
	if errs := binding.Validate(); len(errs) > 0 {
		return errs, nil
	}
	// One list for each kind, since a binding may name thousands of targets.
	existing := map[string]sets.Set[string]{}
	var errs field.ErrorList
	for _, ref := range binding.References() {
		if existing[ref.Kind] == nil {
			var err error
			if existing[ref.Kind], err = c.names(ctx, ref.Kind, client.InNamespace(binding.Namespace)); err != nil {
				return nil, err
			}
		}
		if !existing[ref.Kind].Has(ref.Name) {
			errs = append(errs, notFound(ref))
		}
	}
	return errs, nil
}

func (c cluster) checkConfig(ctx context.Context, config *v1.VRouterConfig) (field.ErrorList, error) {
	ref := config.TargetReference()
	if !ref.Within(config.Namespace) {
		return field.ErrorList{ref.CheckNamespace(config.Namespace)}, nil
	}
	existing, err := c.names(ctx, ref.Kind, client.InNamespace(config.Namespace), client.MatchingFields{"metadata.name": ref.Name})
	if err != nil || existing.Has(ref.Name) {
		return nil, err
	}
	return field.ErrorList{notFound(ref)}, nil
}

// warnOfConfig tells at once what the controller will find.
func warnOfConfig(config *v1.VRouterConfig) admission.Warnings {
	if config.Spec.Import {
		return nil
	}
	change, err := parseConfig(config.Spec)
	switch {
	case err != nil:
		return admission.Warnings{"this config will not be applied: " + err.Error()}
	case change.StartsFromFactoryDefaults() && !config.Spec.Merges():
		return admission.Warnings{vyos.FactoryDefaultsWarning}
	default:
		return nil
	}
}

func parseConfig(spec v1.VRouterConfigSpec) (vyos.Change, error) {
	change, err := vyos.ParseChange(spec.Config, spec.Commands)
	if err != nil {
		return change, err
	}
	if _, err := vyos.ParseChecks(spec.Checks); err != nil {
		return change, fmt.Errorf("checks %w", err)
	}
	if spec.Merges() {
		_, err = change.Owned()
	}
	return change, err
}

func (c cluster) names(ctx context.Context, kind string, options ...client.ListOption) (sets.Set[string], error) {
	list := &metav1.PartialObjectMetadataList{}
	list.SetGroupVersionKind(v1.GroupVersion.WithKind(kind + "List"))
	if err := c.live.List(ctx, list, options...); err != nil {
		return nil, fmt.Errorf("looking for a %s: %w", kind, err)
	}
	names := sets.New[string]()
	for i := range list.Items {
		names.Insert(list.Items[i].Name)
	}
	return names, nil
}

func notFound(ref v1.Reference) *field.Error {
	return field.Invalid(ref.Field.Child("name"), ref.Name, fmt.Sprintf("%s %q not found", ref.Kind, ref.Name))
}
