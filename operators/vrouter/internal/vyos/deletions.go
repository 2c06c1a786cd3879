package vyos

import (
	"fmt"
	"strings"
)

// maxDeletions bounds the paths that a result keeps.
const maxDeletions = 200

// Deletions are the paths that a held attempt would have removed from the router.
type Deletions struct {
	// Paths are the first of them, with known secrets masked.
	Paths []string
	Total int
}

// parseDeletions reads what apply.sh prints: the number of paths, then a delete command for each.
func parseDeletions(log string) *Deletions {
	deletions := &Deletions{}
	for line := range strings.Lines(strings.ToValidUTF8(log, "?")) {
		path, isPath := strings.CutPrefix(strings.TrimSpace(line), "delete ")
		switch {
		case !isPath:
			_, _ = fmt.Sscanf(line, "deletions: %d", &deletions.Total) // Any other line is not ours.
		case len(deletions.Paths) < maxDeletions:
			deletions.Paths = append(deletions.Paths, showPath(path))
		}
	}
	return deletions
}
