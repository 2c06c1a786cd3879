package manager_test

import (
	"context"
	"flag"
	"fmt"
	"io"
	"strings"
	"sync"
	"testing"

	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/manager"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func withFlags(t *testing.T, args ...string) func(*manager.Options) {
	return func(options *manager.Options) {
		var parsed manager.Options
		flags := flag.NewFlagSet("shard", flag.ContinueOnError)
		parsed.BindFlags(flags)
		testenv.Must(t, flags.Parse(args))
		options.LeaderElect, options.LeaderElectionNamespace = true, namespace
		options.Shard, options.LeaderElectionID = parsed.Shard, parsed.LeaderElectionID
	}
}

// signer is an operator that puts its name into each widget's status.
func signer(name string, passes, gone *sync.Map) manager.Operator {
	operator := widgetOperator
	operator.Controllers = func(_ context.Context, rt *manager.Runtime) error {
		loop := &reconcile.Loop[*Widget]{Env: rt.Loop, Gone: func(key types.NamespacedName) { gone.Store(name+" "+key.Name, true) }}
		loop.Sync = func(_ context.Context, pass *reconcile.Pass[*Widget]) reconcile.Outcome {
			passes.Store(name+" "+pass.Object.Name, true)
			return reconcile.Done(name, "Signed")
		}
		return loop.Controller(rt.Manager).Complete(loop)
	}
	return operator
}

func TestTwoShardsShareTheWork(t *testing.T) {
	f := startFleet(t)
	var passes, gone sync.Map
	stays, moves := f.create(t, "stays", ""), f.create(t, "moves", "")
	f.home.Run(t, signer("Main", &passes, &gone), withFlags(t, "--watch-label-selector="+api.LabelShard+" notin (east)", "--leader-election-id=main"))
	f.home.Run(t, signer("East", &passes, &gone), withFlags(t, "--watch-label-selector="+api.LabelShard+"=east", "--leader-election-id=east"))
	awaitSigned := func(widget *Widget, by string) {
		testenv.AwaitCondition(t, f.home, widget, api.ConditionReady, "True", by)
	}
	awaitSigned(stays, "Main")
	awaitSigned(moves, "Main")

	testenv.Edit(t, f.home, moves, func() { moves.Labels = map[string]string{api.LabelShard: "east"} })
	awaitSigned(moves, "East")
	testenv.Eventually(t, "the first shard has let go", func() error {
		if _, forgotten := gone.Load("Main moves"); !forgotten {
			return fmt.Errorf("it still measures %s", moves.Name)
		}
		return nil
	})
	passes.Clear()
	testenv.RequestPass(t, f.home, moves)
	testenv.RequestPass(t, f.home, stays)
	for _, foreign := range []string{"Main moves", "East stays"} {
		if _, passed := passes.Load(foreign); passed {
			t.Errorf("there was a pass of %s", foreign)
		}
	}
	if _, forgotten := gone.Load("East stays"); forgotten {
		t.Error("a shard has let go of what it never held")
	}

	testenv.Edit(t, f.home, moves, func() { moves.Labels = nil })
	awaitSigned(moves, "Main")
}

func TestABadSelectorIsRefused(t *testing.T) {
	flags := flag.NewFlagSet("shard", flag.ContinueOnError)
	flags.SetOutput(io.Discard)
	new(manager.Options).BindFlags(flags)
	if err := flags.Parse([]string{"--watch-label-selector=a in b"}); err == nil || !strings.Contains(err.Error(), "watch-label-selector") {
		t.Error(err)
	}
}
