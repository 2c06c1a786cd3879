package reference

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/yaml"
)

type schema = apiextensionsv1.JSONSchemaProps

// borrowed are fields of Kubernetes's own types, whose insides its manual explains.
var borrowed = []string{"affinity", "conditions", "resources", "strategy", "tolerations", "topologySpreadConstraints"}

// API lists every field of the kinds in a chart.
func API(chart string) (string, error) {
	files, err := filepath.Glob(filepath.Join(chart, "generated", "crds", "*.yaml"))
	if err != nil {
		return "", err
	}
	p := newPage("API of "+filepath.Base(chart), "`kubectl explain` shows the same. A required field is required once its parent is set.")
	for _, file := range files {
		var crd apiextensionsv1.CustomResourceDefinition
		content, err := os.ReadFile(file)
		if err == nil {
			err = yaml.Unmarshal(content, &crd)
		}
		if err != nil {
			return "", fmt.Errorf("reading %s: %w", file, err)
		}
		for _, version := range crd.Spec.Versions {
			root := version.Schema.OpenAPIV3Schema
			p.section(crd.Spec.Names.Kind)
			p.paragraph(root.Description)
			p.paragraph(fmt.Sprintf("In `%s/%s`. kubectl knows it as %s.", crd.Spec.Group, version.Name,
				code(append([]string{crd.Spec.Names.Plural}, crd.Spec.Names.ShortNames...)...)))
			p.table("Field", "Type", "Default", "Meaning")
			p.fields("spec", root.Properties["spec"])
			p.fields("status", root.Properties["status"])
		}
	}
	return p.String(), nil
}

func (p *page) fields(path string, parent schema) {
	if parent.Items != nil {
		path, parent = path+"[]", *parent.Items.Schema
	}
	for _, name := range slices.Sorted(maps.Keys(parent.Properties)) {
		field, preset := parent.Properties[name], ""
		switch {
		case field.Default != nil:
			preset = code(string(field.Default.Raw))
		case slices.Contains(parent.Required, name) && strings.HasPrefix(path, "spec"):
			preset = "required"
		}
		p.row(code(path+"."+name), typeOf(field), preset, field.Description)
		if !slices.Contains(borrowed, name) {
			p.fields(path+"."+name, field)
		}
	}
}

func typeOf(field schema) string {
	switch {
	case len(field.Enum) > 0:
		var values []string
		for _, value := range field.Enum {
			values = append(values, strings.Trim(string(value.Raw), `"`))
		}
		return code(values...)
	case field.XIntOrString:
		return "integer or string"
	case field.Items != nil:
		return "list of " + typeOf(*field.Items.Schema)
	case field.AdditionalProperties != nil && field.AdditionalProperties.Schema != nil:
		return "map of " + typeOf(*field.AdditionalProperties.Schema)
	case field.Minimum != nil && field.Maximum != nil:
		return fmt.Sprintf("%s, %.0f to %.0f", field.Type, *field.Minimum, *field.Maximum)
	default:
		return field.Type
	}
}
