package operator_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/operator"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/providertest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var errCrashed = errors.New("the operator has crashed")

// crashes ends an operator just before each write or call of a router that is new, and the next one just after it.
type crashes struct {
	scene
	binding *v1.VRouterBinding

	mu      sync.Mutex
	tries   map[string]int
	crashed bool
}

func (c *crashes) at(point string, act func() error) error {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.crashed:
		return errCrashed
	case c.tries[point] == 0:
		c.tries[point], c.crashed = 1, true
		return errCrashed
	}
	if err := act(); err != nil || c.tries[point] > 1 {
		return err
	}
	c.tries[point], c.crashed = 2, true
	return errCrashed
}

func (c *crashes) around(obj client.Object, part string, write func() error) error {
	if _, isTarget := obj.(*v1.VRouterTarget); isTarget || obj.GetNamespace() != c.namespace {
		return write()
	}
	point := part + " of " + obj.GetName()
	switch obj := obj.(type) {
	case *v1.VRouterBinding:
		if obj.Status.Rollout != nil {
			point += fmt.Sprint(" at ", obj.Status.Rollout.LastUpdatedTarget, meta.IsStatusConditionTrue(obj.Status.Conditions, api.ConditionReady))
		}
	case *v1.VRouterConfig:
		point += obj.Spec.Commands + string(obj.Status.Phase)
	}
	return c.at(point, func() error {
		if part == "spec" {
			c.checkTurn(obj.(*v1.VRouterConfig))
		}
		return write()
	})
}

func (c *crashes) open(clusters *target.Clusters) provider.Open {
	return func(ctx context.Context, of *v1.VRouterTarget) (provider.Provider, error) {
		router, err := c.fleet.Open(clusters)(ctx, of)
		if err != nil || of.Namespace != c.namespace {
			return router, err
		}
		return crashingProvider{c.fleet.Router(of), c, of.Name}, nil
	}
}

type crashingProvider struct {
	*providertest.Router
	crashes *crashes
	name    string
}

func (p crashingProvider) Probe(ctx context.Context) (state provider.State, err error) {
	err = p.crashes.at(fmt.Sprint("probe of ", p.name, " after ", len(p.Started())), func() error {
		state, err = p.Router.Probe(ctx)
		return err
	})
	return state, err
}

func (p crashingProvider) Start(ctx context.Context, attempt vyos.Attempt) error {
	return p.crashes.at("start of "+p.name, func() error { return p.Router.Start(ctx, attempt) })
}

func (p crashingProvider) Result(ctx context.Context, id vyos.AttemptID) (result vyos.Result, err error) {
	err = p.crashes.at(fmt.Sprint("result of ", p.name, " after ", len(p.Started())), func() error {
		result, err = p.Router.Result(ctx, id)
		return err
	})
	return result, err
}

// checkTurn holds a config that is about to be written against what the API server has.
func (c *crashes) checkTurn(written *v1.VRouterConfig) {
	var binding v1.VRouterBinding
	var configs v1.VRouterConfigList
	err := errors.Join(c.cluster.Client.Get(c.Context(), client.ObjectKeyFromObject(c.binding), &binding),
		c.cluster.Client.List(c.Context(), &configs, client.InNamespace(c.namespace)))
	if frontier := binding.Status.Rollout; err != nil || frontier == nil || frontier.LastUpdatedTarget != written.Spec.TargetRef.Name {
		c.Errorf("%s is written while the frontier is %+v (%v)", written.Name, frontier, err)
	}
	for _, other := range configs.Items {
		if other.Name != written.Name && (other.Status.Phase != v1.PhaseApplied || other.Status.ObservedGeneration != other.Generation) {
			c.Errorf("%s is written while %s is in flight", written.Name, other.Name)
		}
	}
}

// revive reports whether the operator had crashed.
func (c *crashes) revive(stop func()) bool {
	c.mu.Lock()
	crashed := c.crashed
	c.mu.Unlock()
	if crashed {
		stop()
		c.crashed = false
	}
	return crashed
}

type crashingClient struct {
	client.Client
	crashes *crashes
}

func (c crashingClient) Create(ctx context.Context, obj client.Object, options ...client.CreateOption) error {
	return c.crashes.around(obj, "spec", func() error { return c.Client.Create(ctx, obj, options...) })
}

func (c crashingClient) Update(ctx context.Context, obj client.Object, options ...client.UpdateOption) error {
	return c.crashes.around(obj, "spec", func() error { return c.Client.Update(ctx, obj, options...) })
}

func (c crashingClient) Status() client.SubResourceWriter {
	return crashingStatus{c.Client.Status(), c.crashes}
}

type crashingStatus struct {
	client.SubResourceWriter
	crashes *crashes
}

func (c crashingStatus) Patch(ctx context.Context, obj client.Object, patch client.Patch, options ...client.SubResourcePatchOption) error {
	// The object is only a name, so the patch is laid over what is stored.
	blank, err := c.crashes.cluster.Client.Scheme().New(obj.GetObjectKind().GroupVersionKind())
	if err != nil {
		return err
	}
	patched := blank.(client.Object)
	data, err := patch.Data(obj)
	if err := errors.Join(err, c.crashes.cluster.Client.Get(ctx, client.ObjectKeyFromObject(obj), patched), json.Unmarshal(data, patched)); err != nil {
		return err
	}
	return c.crashes.around(patched, "status", func() error { return c.SubResourceWriter.Patch(ctx, obj, patch, options...) })
}

func testRolloutSurvivesCrashes(s scene) {
	_, a := s.router("a", healthy)
	_, b := s.router("b", healthy)
	template, binding := s.template(""), s.stagedBinding("a", "b")
	s.create(template, binding)

	c := &crashes{scene: s, binding: binding.DeepCopy()}
	fragile := operator.WithProvider(c.open)
	addControllers := fragile.Controllers
	fragile.Controllers = func(ctx context.Context, rt *manager.Runtime) error {
		rt.Loop.Client = crashingClient{rt.Loop.Client, c}
		return addControllers(ctx, rt)
	}
	// The first rollout creates the configs, and the second updates them.
	for round, commands := range []string{"set one", "set two"} {
		testenv.Edit(s, s.cluster, template, func() { template.Spec.Commands = commands })
		c.tries, c.crashed = map[string]int{}, false
		for done := false; !done; {
			stop := s.cluster.Run(s, fragile)
			testenv.Eventually(s, "the operator has crashed or the rollout is complete", func() error {
				if c.revive(stop) {
					return nil
				}
				testenv.Must(s, testenv.Refresh(s, s.cluster, binding))
				if done = len(b.Started()) > round && meta.IsStatusConditionTrue(binding.Status.Conditions, api.ConditionReady); !done {
					return fmt.Errorf("its status is %+v", binding.Status)
				}
				stop()
				return nil
			})
		}
		// Each router has four writes (frontier, spec, attempt, result), a start, and a probe and a read on either
		// side of that. Ready comes last.
		if len(c.tries) < 19 {
			s.Errorf("the operator crashed only at %v", c.tries)
		}
		for _, router := range []*providertest.Router{a, b} {
			s.awaitCommands(router, commands)
			s.wantApplies(router, round+1)
		}
		s.awaitCounts(binding, v1.RouterCounts{Total: 2, Applied: 2})
	}
}
