package images

import (
	"path"
	"strings"
)

// Operators are the names of the operators' programs, images and charts.
var Operators = []string{"ovn-operator", "vrouter-operator"}

// OperatorPackage is the folder of an operator's main package.
func OperatorPackage(name string) string {
	return path.Join("operators", strings.TrimSuffix(name, "-operator"), "cmd", name)
}

// Operator is the recipe of an operator's image, which holds nothing but its program and does not run as root.
func Operator(name, program string) Recipe {
	return Recipe{Programs: map[string]string{name: program}, Entrypoint: []string{"/usr/bin/" + name}, User: "65532:65532"}
}
