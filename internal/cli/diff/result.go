package diff

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/switchyard-operators/switchyard/internal/cli/ask"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Outcome is what applying the files would do to a router.
type Outcome string

// The outcomes.
const (
	Changed     Outcome = "Changed"
	LosesConfig Outcome = "LosesConfig"
	Unchanged   Outcome = "Unchanged"
	Rejected    Outcome = "Rejected"
	NoAnswer    Outcome = "NoAnswer"
)

// outcomes are in the order in which they are shown. Trouble comes last, where a long output ends.
var outcomes = []Outcome{Changed, LosesConfig, Unchanged, Rejected, NoAnswer}

// Result is the verb's result. Its JSON is an interface: fields are only ever added.
type Result struct {
	// Differs is true if a router would change, or lose its config.
	Differs bool    `json:"differs"`
	Groups  []Group `json:"groups"`
}

// Group is the routers that have the same outcome, word for word.
type Group struct {
	Outcome  Outcome  `json:"outcome"`
	Routers  []Router `json:"routers"`
	Diff     v1.Diff  `json:"diff,omitzero"`
	Rejected []string `json:"rejected,omitempty"`
	Reason   string   `json:"reason,omitempty"`
	Message  string   `json:"message,omitempty"`
}

// Router is a target with one of its configs.
type Router struct {
	Namespace string `json:"namespace"`
	Target    string `json:"target"`
	Config    string `json:"config"`
}

func (p *plan) result(answers []ask.Answer) Result {
	singles := slices.Clone(p.known)
	for i, answer := range answers {
		single, question := judge(answer), p.questions[i]
		single.Routers = []Router{{question.Namespace, question.Spec.TargetRef.Name, question.Spec.PreviewOf}}
		singles = append(singles, single)
	}
	slices.SortFunc(singles, func(a, b Group) int {
		x, y := a.Routers[0], b.Routers[0]
		return cmp.Or(cmp.Compare(x.Namespace, y.Namespace), cmp.Compare(x.Target, y.Target), cmp.Compare(x.Config, y.Config))
	})
	result := Result{Groups: []Group{}}
	for _, alike := range output.GroupBy(singles, Group.key) {
		group := alike[0]
		for _, other := range alike[1:] {
			group.Routers = append(group.Routers, other.Routers...)
		}
		result.Groups = append(result.Groups, group)
		result.Differs = result.Differs || group.Diff.Total > 0 || group.Outcome == LosesConfig
	}
	slices.SortStableFunc(result.Groups, func(a, b Group) int {
		return cmp.Or(slices.Index(outcomes, a.Outcome)-slices.Index(outcomes, b.Outcome), len(b.Routers)-len(a.Routers))
	})
	return result
}

func judge(answer ask.Answer) Group {
	preview := answer.Preview
	switch {
	case preview == nil:
		return Group{Outcome: NoAnswer, Reason: answer.Reason, Message: answer.Message}
	case len(preview.Rejected) > 0:
		return Group{Outcome: Rejected, Diff: *cmp.Or(preview.Diff, &v1.Diff{}), Rejected: preview.Rejected}
	case preview.Diff == nil:
		return Group{Outcome: NoAnswer, Reason: v1.ReasonDryRun, Message: "The operator's answer holds no diff"}
	case preview.Diff.Total > 0:
		return Group{Outcome: Changed, Diff: *preview.Diff}
	default:
		return Group{Outcome: Unchanged}
	}
}

// key has the digest, which tells apart diffs that differ only after their cut.
func (g Group) key() string {
	return fmt.Sprintf("%q", []any{g.Outcome, g.Diff.Digest, g.Diff.Lines, g.Rejected, g.Reason, g.Message})
}

// count is the number of routers that have an outcome for any of their configs.
func (r Result) count(outcome Outcome) int {
	var routers []Router
	for _, group := range r.Groups {
		if group.Outcome == outcome {
			routers = append(routers, group.Routers...)
		}
	}
	return distinct(routers)
}

func distinct(routers []Router) int {
	return len(output.GroupBy(routers, func(r Router) string { return r.Namespace + "/" + r.Target }))
}

func (r Result) trouble() error {
	var errs []error
	for _, outcome := range []Outcome{Rejected, NoAnswer} {
		if n := r.count(outcome); n > 0 {
			errs = append(errs, errors.New(outcome.sentence(n)))
		}
	}
	return errors.Join(errs...)
}
