package operator_test

import (
	"bytes"
	"fmt"
	"sync/atomic"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// agentTarget creates the target "a" of the agent "a".
func (s scene) agentTarget(settings string) *v1.VRouterTarget {
	s.Helper()
	s.create(s.object(v1.KindTarget, "a", viaDaemon("agentID: a, "+settings)))
	return &v1.VRouterTarget{ObjectMeta: s.meta("a")}
}

func testRevertedChange(s scene) {
	replica, machine := daemontest.StartServer(s, nil), daemontest.NewRouter(s)
	const grace = 5 * time.Second
	impatient := func(o *agent.Options) { o.GracePeriod = grace }
	running, resume := replica.StartAgent("a", machine, impatient), machine.Pause()
	target, config := s.agentTarget(fmt.Sprintf("address: %q, timeoutSeconds: 2", replica.ControlAddress)), s.config("cut", "a")
	s.create(config)
	daemontest.Await(s, "the apply has begun", func() bool { return len(machine.Started()) == 1 })
	running.Stop()
	resume()
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonApplyTimeout)
	s.wantText(config.Status.Message, "within 2s", "may still change")
	testenv.RequestPass(s, s.cluster, target)
	testenv.AwaitCondition(s, s.cluster, target, api.ConditionReady, metav1.ConditionFalse, v1.ReasonVMNotRunning)

	read, err := vyos.ResultCall(vyos.AttemptID(config.Status.Attempt.ID))
	testenv.Must(s, err)
	daemontest.Await(s, "the watchdog has acted", func() bool {
		return bytes.HasPrefix(machine.Run(pb.NewWork(read).GetCalls()[0], nil).GetStdout(), []byte("ended"))
	})
	replica.StartAgent("a", machine)
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonReverted)
	if started, saved := machine.Started(), machine.Saved(); len(started) != 1 || len(saved) != 0 {
		s.Errorf("the router started %v and saved %v", started, saved)
	}
}

func testOriginalAgent(s scene) {
	replica, applies := daemontest.StartServer(s, nil), atomic.Int32{}
	stop := replica.StartOriginalAgent("a", func(pb.ApplyPayload) pb.ConfigAck {
		applies.Add(1)
		return pb.ConfigAck{Error: "the disk is full"}
	})
	target, config := s.agentTarget(fmt.Sprintf("address: %q", replica.ControlAddress)), s.config("old", "a")
	s.create(config)
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonApplyInterrupted)
	s.wantText(config.Status.Message, "success=false", "the disk is full")
	s.cluster.AwaitEvent(s, config, v1.ReasonOriginalAgent)
	testenv.Edit(s, s.cluster, config, func() { config.Spec.Save = new(false) })
	s.awaitConfig(config, v1.PhaseFailed, v1.ReasonUnsupported)
	s.wantText(config.Status.Message, "save: false")
	testenv.AwaitCondition(s, s.cluster, target, api.ConditionReady, metav1.ConditionTrue, v1.ReasonRouterReady)
	if applies.Load() != 1 || target.Status.BootID != "" {
		s.Errorf("after %d applies, the target has %+v", applies.Load(), target.Status)
	}

	stop()
	replica.AwaitConnected("a", false)
	replica.StartAgent("a", daemontest.NewRouter(s))
	testenv.RequestPass(s, s.cluster, target)
	s.awaitApplied(config)
}

// inheritedDaemonTarget stores what the original operator left, and returns what to check once this one runs.
func inheritedDaemonTarget(s scene) func() {
	replica, applies := daemontest.StartServer(s, nil), atomic.Int32{}
	target := s.agentTarget(fmt.Sprintf("address: %q", replica.ControlAddress))
	config := s.storeAsOriginal(s.config("old", "a"), v1.PhaseApplied)
	return func() {
		s.cluster.AwaitEvent(s, config, v1.ReasonTakenOver)
		s.awaitApplied(config)
		stop := replica.StartOriginalAgent("a", func(pb.ApplyPayload) pb.ConfigAck {
			applies.Add(1)
			return pb.ConfigAck{Success: true}
		})
		testenv.RequestPass(s, s.cluster, config)
		s.awaitApplied(config)
		testenv.Edit(s, s.cluster, config, func() { config.Spec.Commands = "set a b" })
		s.awaitApplied(config)

		stop()
		replica.AwaitConnected("a", false)
		testenv.RequestPass(s, s.cluster, config)
		machine := daemontest.NewRouter(s)
		replica.StartAgent("a", machine)
		testenv.RequestPass(s, s.cluster, target)
		testenv.RequestPass(s, s.cluster, config)
		s.awaitApplied(config)
		if applies.Load() != 1 || len(machine.Started()) != 0 || config.Status.TakeOver == nil || config.Status.Attempt.BootID != machine.BootID() {
			s.Errorf("after %d and %d applies, the status is %+v", applies.Load(), len(machine.Started()), config.Status)
		}
	}
}
