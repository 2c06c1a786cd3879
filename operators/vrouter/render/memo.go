package render

import (
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Memo spares one binding the renders whose inputs have not changed. It tells that by UID and generation, so the inputs
// must come from an API server. The zero value is ready.
type Memo struct {
	shared  []version
	renders map[string]kept
}

type version struct {
	uid        types.UID
	generation int64
}

func versionOf(obj metav1.Object) version { return version{obj.GetUID(), obj.GetGeneration()} }

// kept is a render with what it was made from, beside what all targets share.
type kept struct {
	Result
	target version
	shard  string
}

// renew returns the renders that were made from these shared inputs, and starts a new set.
func (m *Memo) renew(shared []version) map[string]kept {
	before := m.renders
	if !slices.Equal(m.shared, shared) {
		before = nil
	}
	m.shared, m.renders = shared, make(map[string]kept, len(m.renders))
	return before
}

func (m *Memo) render(r *renderer, target *v1.VRouterTarget, before kept) Result {
	now := kept{before.Result, versionOf(target), shardOf(r.binding, target)}
	if before.Target == "" || before.target != now.target || before.shard != now.shard {
		now.Target = target.Name
		now.Config, now.Secrets, now.Err = r.render(target)
	}
	m.renders[target.Name] = now
	return now.Result
}
