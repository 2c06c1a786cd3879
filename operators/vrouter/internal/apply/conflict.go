package apply

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// Standing is a config's place among the configs of its router.
type Standing struct {
	// Owner is the config's ID on the router, and Peers are those of the others.
	Owner vyos.Owner
	Peers []vyos.Owner
	// claims are the older configs by age, then this one.
	claims []claim
}

type claim struct {
	*v1.VRouterConfig
	// values holds what a Merge config sets last under each path.
	values map[string]string
}

// Stand places a config among the claimants of its router, which may include the config itself.
// A preview takes the place of the config that it is of.
func Stand(config *v1.VRouterConfig, claimants []v1.VRouterConfig) Standing {
	own := *config
	for i := range claimants {
		if stored := &claimants[i]; stored.Namespace == config.Namespace && stored.Name == config.Spec.PreviewOf {
			own.ObjectMeta, own.Status = stored.ObjectMeta, stored.Status
		}
	}
	standing := Standing{Owner: vyos.Owner(own.UID)}
	for i := range claimants {
		other := &claimants[i]
		if other.UID == own.UID || other.OnlyAsks() {
			continue
		}
		standing.Peers = append(standing.Peers, vyos.Owner(other.UID))
		if claims(other) && !config.Spec.Import && precedence(other, &own) < 0 {
			standing.claims = append(standing.claims, claim{VRouterConfig: other})
		}
	}
	slices.Sort(standing.Peers)
	slices.SortFunc(standing.claims, func(a, b claim) int { return precedence(a.VRouterConfig, b.VRouterConfig) })
	standing.claims = append(standing.claims, claim{VRouterConfig: &own})
	if len(standing.claims) > 1 && own.Spec.Merges() {
		for i := range standing.claims {
			standing.claims[i].readValues()
		}
	}
	return standing
}

// claims is true for a dry run only if the config was applied before it, since ending a claim lets others commit.
func claims(config *v1.VRouterConfig) bool {
	return config.DeletionTimestamp.IsZero() && config.Spec.TargetRef.Within(config.Namespace) &&
		(!config.Spec.DryRun || config.Status.ExecStartedTime != nil)
}

// readValues leaves an invalid config without any, as it sets none.
func (c *claim) readValues() {
	if change, err := vyos.ParseChange(c.Spec.Config, c.Spec.Commands); err == nil && c.Spec.Merges() {
		owned, _ := change.Owned()
		c.values = owned.LastWords()
	}
	// The router salts each plaintext password anew, so even the same one gives each config another hash.
	for path, word := range c.values {
		if above, hashed := strings.CutSuffix(path, " plaintext-password"); hashed && word != "" {
			c.values[above+" encrypted-password"] = string(c.UID)
		}
	}
}

// Contested lists the paths under which Merge configs set different words. Only the router knows whether such a
// path takes both.
func (s Standing) Contested() []string {
	contested := map[string]bool{}
	for i, newer := range s.claims {
		for _, older := range s.claims[:i] {
			for path := range newer.values {
				if differ(older, newer, path) {
					contested[path] = true
				}
			}
		}
	}
	return slices.Sorted(maps.Keys(contested))
}

func differ(a, b claim, path string) bool {
	first, inFirst := a.values[path]
	second, inSecond := b.values[path]
	return inFirst && inSecond && first != second
}

// Conflict holds the config if it clashes with an older one that is not held itself. It takes those of the contested
// paths that have a single value.
func (s Standing) Conflict(singleValued []string) Cause {
	var active []claim
	var message string
	for _, newer := range s.claims {
		message = ""
		for _, older := range active {
			message = cmp.Or(message, clash(older, newer, singleValued))
		}
		if message == "" {
			active = append(active, newer)
		}
	}
	if message == "" {
		return Cause{}
	}
	return Cause{v1.ReasonTargetConflict, message}
}

func clash(older, newer claim, singleValued []string) string {
	name := fmt.Sprintf("The older VRouterConfig %s/%s", older.Namespace, older.Name)
	// The spec of a dry run is not what the router has, so it neither frees a config nor stops one that is at work.
	if older.Spec.DryRun && !newer.Spec.DryRun {
		if applied := meta.FindStatusCondition(newer.Status.Conditions, v1.ConditionApplied); applied != nil && applied.Reason == v1.ReasonTargetConflict {
			return name + " keeps its hold on the same router for as long as it is a dry run"
		}
		if newer.Status.Attempt != nil {
			return ""
		}
	}
	switch {
	case !older.Spec.Merges():
		return name + " replaces the configuration of the same router: delete one of them, or join their templates in one binding"
	case !newer.Spec.Merges():
		return name + " merges into the same router, and this one would erase its paths: delete one of them, or give this one mode Merge"
	}
	if i := slices.IndexFunc(singleValued, func(path string) bool { return differ(older, newer, path) }); i >= 0 {
		return fmt.Sprintf("%s sets another value for %s on the same router: drop the line from one of them", name, vyos.ShowPath(singleValued[i]))
	}
	return ""
}

// precedence puts the older config first. Ages are whole seconds, so a tie goes to one that has reached the router.
func precedence(a, b *v1.VRouterConfig) int {
	untried := func(config *v1.VRouterConfig) int {
		if config.Status.ExecStartedTime == nil {
			return 1
		}
		return 0
	}
	return cmp.Or(
		a.CreationTimestamp.Compare(b.CreationTimestamp.Time),
		untried(a)-untried(b),
		slices.Compare([]string{a.Namespace, a.Name}, []string{b.Namespace, b.Name}),
	)
}
