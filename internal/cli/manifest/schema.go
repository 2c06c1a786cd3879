package manifest

import (
	"context"
	"embed"
	"errors"
	"fmt"
	"io/fs"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	metavalidation "k8s.io/apimachinery/pkg/api/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
	"sigs.k8s.io/yaml"
)

// crds are copies of the chart's, which "make generate" keeps equal.
//
//go:embed crds/*.yaml
var crds embed.FS

// Schema is the part of an API server that admits one kind.
type Schema struct {
	structure *structural.Structural
	openAPI   validation.SchemaValidator
	rules     *cel.Validator
}

// Schemas returns the schema of each router kind.
func Schemas() (map[schema.GroupVersionKind]*Schema, error) {
	files, err := fs.Glob(crds, "crds/*.yaml")
	if err != nil {
		return nil, err
	}
	schemas := map[schema.GroupVersionKind]*Schema{}
	for _, file := range files {
		var crd apiextensionsv1.CustomResourceDefinition
		text, err := crds.ReadFile(file)
		if err := errors.Join(err, yaml.Unmarshal(text, &crd)); err != nil {
			return nil, fmt.Errorf("%s: %w", file, err)
		}
		for _, version := range crd.Spec.Versions {
			kind := schema.GroupVersionKind{Group: crd.Spec.Group, Version: version.Name, Kind: crd.Spec.Names.Kind}
			if schemas[kind], err = newSchema(version.Schema.OpenAPIV3Schema); err != nil {
				return nil, fmt.Errorf("%s: %w", file, err)
			}
		}
	}
	return schemas, nil
}

func newSchema(published *apiextensionsv1.JSONSchemaProps) (*Schema, error) {
	var props apiextensions.JSONSchemaProps
	if err := apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(published, &props, nil); err != nil {
		return nil, err
	}
	structure, err := structural.NewStructural(&props)
	if err != nil {
		return nil, err
	}
	openAPI, _, err := validation.NewSchemaValidator(&props)
	return &Schema{structure: structure, openAPI: openAPI, rules: cel.NewValidator(structure, true, celconfig.PerCallLimit)}, err
}

// Admit does to an object what creating it would: it drops the status, sets the defaults and checks the rest. Like
// kubectl, it refuses an unknown field. The result goes into typed.
func (s *Schema) Admit(ctx context.Context, object Object, typed any) error {
	fields := object.Object
	delete(fields, "status")
	meta, _, unknown, err := objectmeta.GetObjectMetaWithOptions(fields, objectmeta.ObjectMetaOptions{ReturnUnknownFieldPaths: true})
	if err != nil {
		return fmt.Errorf("metadata: %w", err)
	}
	if meta == nil {
		return field.Required(field.NewPath("metadata"), "")
	}
	unknown = append(unknown, pruning.PruneWithOptions(fields, s.structure, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})...)
	if len(unknown) > 0 {
		return fmt.Errorf("unknown field %q", unknown[0])
	}
	defaulting.PruneNonNullableNullsWithoutDefaults(fields, s.structure)
	defaulting.Default(fields, s.structure)

	errs := metavalidation.ValidateObjectMeta(meta, true, metavalidation.NameIsDNSSubdomain, field.NewPath("metadata"))
	errs = append(errs, validation.ValidateCustomResource(nil, fields, s.openAPI)...)
	if len(errs) == 0 {
		errs, _ = s.rules.Validate(ctx, nil, s.structure, fields, nil, celconfig.RuntimeCELCostBudget)
	}
	if len(errs) > 0 {
		return errs.ToAggregate()
	}
	return runtime.DefaultUnstructuredConverter.FromUnstructured(fields, typed)
}
