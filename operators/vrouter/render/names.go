package render

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// ConfigName is the name of the VRouterConfig that a binding keeps for a target.
func ConfigName(binding, target string) string {
	return shorten(binding+"."+target, validation.DNS1123SubdomainMaxLength)
}

// PreviewName is the name of the VRouterConfig that a binding's dry run keeps for a target. It is no ConfigName, each
// of which holds a dot or ends in a hash.
func PreviewName(binding, target string) string {
	const ending = "-preview"
	readable := strings.ReplaceAll(binding+"."+target, ".", "-")
	return withHash(readable, binding+"/"+target, validation.DNS1123SubdomainMaxLength-len(ending)) + ending
}

// LabelValue is how the name of a binding or target appears in a config's labels.
func LabelValue(name string) string { return shorten(name, validation.LabelValueMaxLength) }

// shorten leaves a name that fits as it is, and ends any other in a hash of the whole.
func shorten(name string, limit int) string {
	if len(name) <= limit {
		return name
	}
	return withHash(name, name, limit)
}

func withHash(name, hashed string, limit int) string {
	sum := sha256.Sum256([]byte(hashed))
	suffix := fmt.Sprintf("-%x", sum[:8])
	return strings.TrimRight(name[:min(len(name), limit-len(suffix))], ".-") + suffix
}
