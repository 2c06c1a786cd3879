package output

import (
	"fmt"
	"slices"
	"strings"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Some joins the first few names, and counts the rest.
func Some(names []string) string { return SomeOf(names, len(names)) }

// SomeOf is Some for a list that has been cut already.
func SomeOf(names []string, total int) string {
	const shown = 5
	if names = names[:min(len(names), shown)]; total > len(names) {
		return fmt.Sprintf("%s and %d more", strings.Join(names, ", "), total-len(names))
	}
	return strings.Join(names, ", ")
}

// Count puts a number before a noun with a regular plural.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// DiffLines returns the first lines of a diff, and a line that counts the rest.
func DiffLines(diff v1.Diff, shown int) []string {
	lines := slices.Clone(diff.Lines[:min(shown, len(diff.Lines))])
	if more := int(diff.Total) - len(lines); more > 0 {
		lines = append(lines, "  and "+Count(more, "more line"))
	}
	return lines
}

// GroupBy keeps the order, within the groups and of their first members.
func GroupBy[T any](items []T, key func(T) string) [][]T {
	var groups [][]T
	index := map[string]int{}
	for _, item := range items {
		i, known := index[key(item)]
		if !known {
			i = len(groups)
			index[key(item)], groups = i, append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
