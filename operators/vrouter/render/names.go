package render

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// TargetNames lists a binding's targets in order, each once.
func TargetNames(binding *v1.VRouterBinding) []string {
	var names []string
	seen := sets.New[string]()
	for _, ref := range binding.Spec.TargetRefs {
		if !seen.Has(ref.Name) {
			seen.Insert(ref.Name)
			names = append(names, ref.Name)
		}
	}
	return names
}

// ConfigName is the name of the VRouterConfig that a binding keeps for a target.
func ConfigName(binding, target string) string {
	return shorten(binding+"."+target, validation.DNS1123SubdomainMaxLength)
}

// LabelValue is how the name of a binding or target appears in a config's labels.
func LabelValue(name string) string { return shorten(name, validation.LabelValueMaxLength) }

// shorten leaves a name that fits as it is, and ends any other in a hash of the whole.
func shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	sum := sha256.Sum256([]byte(name))
	suffix := fmt.Sprintf("-%x", sum[:8])
	return strings.TrimRight(name[:limit-len(suffix)], ".-") + suffix
}
