package binding

import (
	"context"
	"slices"
	"sync"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/render"
)

// recorded lists the reads and updates that reach the API server.
type recorded struct {
	client.Client
	requests []string
}

func (r *recorded) Get(ctx context.Context, key client.ObjectKey, obj client.Object, options ...client.GetOption) error {
	r.requests = append(r.requests, "get")
	return r.Client.Get(ctx, key, obj, options...)
}

func (r *recorded) Update(ctx context.Context, obj client.Object, options ...client.UpdateOption) error {
	r.requests = append(r.requests, "update")
	return r.Client.Update(ctx, obj, options...)
}

// lagging is a cache of one config, which stays as the test has set it.
type lagging struct {
	client.Client
	config v1.VRouterConfig
}

func (l *lagging) Get(_ context.Context, _ client.ObjectKey, obj client.Object, _ ...client.GetOption) error {
	l.config.DeepCopyInto(obj.(*v1.VRouterConfig))
	return nil
}

func TestAConfigIsReadOnlyWhileTheCacheLags(t *testing.T) {
	scheme := runtime.NewScheme()
	testenv.Must(t, v1.AddToScheme(scheme))
	cluster := testenv.Start(t, testenv.Setup{Scheme: scheme, CRDPaths: []string{"../../../../../charts/vrouter-operator/generated/crds"}})
	server := &recorded{Client: cluster.Client}
	cache := &lagging{Client: server}
	c := controller{Env: reconcile.Env{Client: cache, Live: server}, memories: &sync.Map{}}
	p := &pass{Object: &v1.VRouterBinding{ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "edge", UID: "edge"}}}

	var stored v1.VRouterConfig
	passWith := func(when, commands string, want ...string) {
		t.Helper()
		rendered := &v1.VRouterConfig{
			ObjectMeta: metav1.ObjectMeta{Namespace: "default", Name: "edge.a"},
			Spec: v1.VRouterConfigSpec{TargetRef: v1.NameRef{Name: "a"}, Commands: commands, ApplyOptions: v1.ApplyOptions{
				Mode: v1.ModeReplace, Save: new(true), DeletionPolicy: v1.DeletionPolicyRetain,
			}},
		}
		server.requests = nil
		testenv.Must(t, c.syncRouters(t.Context(), p, []render.Result{{Target: "a", Config: rendered}})[0].fault)
		testenv.Must(t, cluster.Client.Get(t.Context(), client.ObjectKeyFromObject(rendered), &stored))
		if stored.Spec.Commands != commands || !slices.Equal(server.requests, want) {
			t.Errorf("%s, %v left %q, want %v and %q", when, server.requests, stored.Spec.Commands, want, commands)
		}
	}
	catchUp := func() { stored.DeepCopyInto(&cache.config) }

	passWith("with no config", "set a 1", "get")
	catchUp()
	passWith("with nothing new", "set a 1")
	passWith("with a new render", "set a 2", "update")
	passWith("before the cache has that write", "set a 2", "get")
	passWith("with the render that the cache still has", "set a 1", "get", "update")
	catchUp()
	passWith("once the cache has caught up", "set a 3", "update")
	catchUp()
	testenv.Edit(t, cluster, &stored, func() { stored.Labels = map[string]string{"by": "hand"} })
	passWith("after an edit that the cache has not seen", "set a 4", "update", "get", "update")
}
