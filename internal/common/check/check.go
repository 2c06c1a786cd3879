// Package check holds the admission rules that several kinds share.
package check

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Invalid makes one error of each problem.
func Invalid(path *field.Path, value any, problems ...string) field.ErrorList {
	var errs field.ErrorList
	for _, problem := range problems {
		errs = append(errs, field.Invalid(path, value, problem))
	}
	return errs
}

// OneOf refuses a value that is not among the allowed.
func OneOf[T ~string](path *field.Path, value T, allowed ...T) field.ErrorList {
	if slices.Contains(allowed, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(path, value, allowed)}
}

// NameLength refuses a resource's name past a limit, and says why.
func NameLength(name string, limit int, why string) field.ErrorList {
	if len(name) <= limit {
		return nil
	}
	return Invalid(field.NewPath("metadata", "name"), name, fmt.Sprintf("name must be at most %d characters: %s", limit, why))
}

// ServiceName checks the name of a resource that Services are named after.
func ServiceName(name string, limit int) field.ErrorList {
	if errs := NameLength(name, limit, "the children append to it and Kubernetes caps their names"); errs != nil {
		return errs
	}
	if len(validation.IsDNS1035Label(name)) > 0 {
		return Invalid(field.NewPath("metadata", "name"), name, "name must start with a letter and hold no dot: Services are named after it")
	}
	return nil
}
