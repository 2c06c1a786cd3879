package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/internal/cli/output"
)

// lineWidth is where a list of routers wraps.
const lineWidth = 100

var predicates = map[Outcome]string{
	Changed:     "would change",
	LosesConfig: "would lose a config",
	Unchanged:   "would not change",
	Rejected:    "rejected lines",
	NoAnswer:    "gave no answer",
}

func (o Outcome) sentence(routers int) string {
	return output.Count(routers, "router") + " " + predicates[o]
}

func (r Result) String() string {
	if len(r.Groups) == 0 {
		return "The files concern no router."
	}
	namespace := r.Groups[0].Routers[0].Namespace
	qualify := slices.ContainsFunc(r.Groups, func(g Group) bool {
		return slices.ContainsFunc(g.Routers, func(router Router) bool { return router.Namespace != namespace })
	})
	var paragraphs, totals []string
	for _, group := range r.Groups {
		paragraphs = append(paragraphs, strings.Join(append(group.heading(qualify), group.body()...), "\n"))
	}
	for _, outcome := range outcomes {
		if n := r.count(outcome); n > 0 {
			totals = append(totals, outcome.sentence(n))
		}
	}
	if len(r.Groups) > 1 {
		paragraphs = append(paragraphs, "In all, "+strings.Join(totals, ", ")+".")
	}
	return strings.Join(paragraphs, "\n\n")
}

// heading names every router that is affected, since a reviewer must be able to find each.
func (g Group) heading(qualify bool) []string {
	var names []string
	for _, router := range g.Routers {
		names = append(names, router.name(qualify))
	}
	lines := []string{g.Outcome.sentence(distinct(g.Routers)) + ":"}
	if g.Outcome == Unchanged {
		return []string{lines[0] + " " + output.Some(names)}
	}
	for i, name := range names {
		if i < len(names)-1 {
			name += ","
		}
		if i > 0 && len(lines[len(lines)-1])+len(name) >= lineWidth {
			lines = append(lines, "   ")
		}
		lines[len(lines)-1] += " " + name
	}
	return lines
}

// name shows a binding's config by the binding's name, which is shorter.
func (r Router) name(qualify bool) string {
	name := fmt.Sprintf("%s (%s)", r.Target, strings.TrimSuffix(r.Config, "."+r.Target))
	if qualify {
		return r.Namespace + "/" + name
	}
	return name
}

func (g Group) body() []string {
	lines := output.DiffLines(g.Diff, len(g.Diff.Lines))
	for _, rejected := range g.Rejected {
		lines = append(lines, "! "+strings.ReplaceAll(strings.TrimSpace(rejected), "\n", "\n  "))
	}
	if text := strings.Trim(g.Reason+": "+g.Message, ": \n"); text != "" {
		lines = append(lines, "  "+strings.ReplaceAll(text, "\n", "\n  "))
	}
	return lines
}
