package daemon_test

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

func TestKillInMidApplyChangesTheRouterOnce(t *testing.T) {
	t.Parallel()
	for _, victim := range []string{"the agent's replica", "the operator's replica", "Redis", "the agent"} {
		t.Run(victim, func(t *testing.T) {
			t.Parallel()
			ca, redis, router := daemontest.NewCA(t, realm), startRedis(t), daemontest.NewRouter(t)
			holder, asked := spawnReplica(t, ca, redis.flags()...), spawnReplica(t, ca, redis.flags()...)
			agentArgs := []string{newNetwork(t, holder.agentAddress, asked.agentAddress).address, ca.Agent("r1").Write(t, t.TempDir()), router.Dir}
			agentProcess := spawn(t, "agent", os.Args[0], agentArgs...)
			control := daemontest.Dial(t, newNetwork(t, asked.controlAddress, holder.controlAddress).address, identity.RoleControl, ca.Control())
			o, attempt := operator{t, pb.NewControlServiceClient(control), "r1"}, vyos.Attempt{ID: "once", Save: true}

			resume := router.Pause()
			o.start(attempt)
			o.await(attempt.ID, vyos.Running)
			// A request is in flight too, and ends only after the kill.
			inFlight := make(chan error, 1)
			go func() {
				_, err := o.run(time.Minute, shell(`cd "$ROUTER"; echo >>asked; while [ -e paused ]; do sleep 0.05; done`))
				inFlight <- err
			}()
			await(t, "the request runs", func() bool { _, err := os.Stat(router.Dir + "/asked"); return err == nil })

			want := codes.Unavailable
			switch victim {
			case "the agent's replica":
				holder.kill()
			case "the operator's replica":
				asked.kill()
			case "the agent":
				agentProcess.kill()
			case "Redis":
				redis.kill()
				want = codes.OK
			}
			resume()
			switch victim {
			case "the agent":
				await(t, "the commit is made with no agent", func() bool { return len(router.Committed()) == 1 })
				wantIDs(t, "saved with no agent", router.Saved())
				spawn(t, "agent", os.Args[0], agentArgs...)
			case "Redis":
				await(t, "the change is saved with no Redis", func() bool { return len(router.Saved()) == 1 })
				redis.start(t)
			}
			wantStatus(t, <-inFlight, want, "")

			o.start(attempt)
			o.await(attempt.ID, vyos.Applied)
			wantIDs(t, "committed", router.Committed(), "once")
			wantIDs(t, "saved", router.Saved(), "once")
			if runs, _ := os.ReadFile(router.Dir + "/asked"); len(runs) != 1 {
				t.Errorf("the request in flight ran %d times", len(runs))
			}
		})
	}
}

func TestAnyReplicaServesAnyAgent(t *testing.T) {
	t.Parallel()
	redis := startRedis(t)
	a, b := redis.join(t, nil), redis.join(t, nil)
	ours := a.StartAgent("ours", daemontest.NewRouter(t))
	b.StartOriginalAgent("original", func(change pb.ApplyPayload) pb.ConfigAck { return pb.ConfigAck{Success: true, Stdout: change.Config} })
	b.AwaitConnected("ours", true)
	a.AwaitConnected("original", true)

	operator{t, b.Control, "ours"}.ping()
	original := operator{t, a.Control, "original"}
	large := strings.Repeat("x", vyos.MaxSize)
	if response, err := original.applyConfig(`{"config":"`+large+`"}`, 0); err != nil || response.GetStdout() != large {
		t.Errorf("got %d bytes back, and %v", len(response.GetStdout()), err)
	}
	_, err := original.run(time.Minute, shell("true"))
	wantStatus(t, err, codes.FailedPrecondition, "original agent")

	ours.Stop()
	b.AwaitConnected("ours", false)
	_, err = operator{t, b.Control, "ours"}.run(time.Minute, shell("true"))
	wantStatus(t, err, codes.NotFound, `agent "ours" not connected`)

	redis.kill()
	awaitMetric(t, a, metrics.DaemonRedisUp+" 0")
	_, err = a.Control.IsConnected(t.Context(), &pb.IsConnectedRequest{AgentId: "original"})
	wantStatus(t, err, codes.Unavailable, "Redis cannot be reached")
	a.StartAgent("newcomer", daemontest.NewRouter(t))
	if code := a.Probe("/readyz"); code != http.StatusOK {
		t.Errorf("without Redis, /readyz is %d", code)
	}
	redis.start(t)
	a.AwaitConnected("original", true)
	b.AwaitConnected("newcomer", true)
}

func TestRealmsThatShareARedisStayApart(t *testing.T) {
	t.Parallel()
	redis, ca := startRedis(t), daemontest.NewCA(t, realm)
	redis.join(t, ca).StartAgent("r1", daemontest.NewRouter(t))
	redis.join(t, ca).AwaitConnected("r1", true)
	_, err := operator{t, redis.join(t, daemontest.NewCA(t, "other")).Control, "r1"}.run(time.Minute, shell("true"))
	wantStatus(t, err, codes.NotFound, "")
}

func TestWrongRedisPasswordIsReported(t *testing.T) {
	t.Parallel()
	redis := startRedis(t)
	right, err := os.ReadFile(redis.options.PasswordFile)
	must(t, err)
	must(t, os.WriteFile(redis.options.PasswordFile, []byte("wrong"), 0o600))
	r := spawnReplica(t, daemontest.NewCA(t, realm), redis.flags()...)
	awaitLog(t, r.log, "WRONGPASS")
	must(t, os.WriteFile(redis.options.PasswordFile, right, 0o600))
	awaitLog(t, r.log, "Connected to Redis")
}

func TestOneIDBelongsToOneRouter(t *testing.T) {
	t.Parallel()
	for _, where := range []string{"same replica", "other replica"} {
		t.Run(where, func(t *testing.T) {
			t.Parallel()
			redis, ca, router := startRedis(t), daemontest.NewCA(t, realm), daemontest.NewRouter(t)
			first, second := redis.join(t, ca), redis.join(t, ca)
			way := newNetwork(t, first.AgentAddress)
			stale := daemontest.StartAgent(t, way.address, "r1", ca.Agent("r1"), router)
			second.AwaitConnected("r1", true)
			if where == "same replica" {
				second = first
			}

			clone := daemontest.StartAgent(t, second.AgentAddress, "r1", ca.Agent("r1"), daemontest.NewRouter(t))
			awaitLog(t, clone.Log, "already connected")
			awaitRefusal(t, second, metrics.RefusalDuplicate)
			clone.Stop()

			// The router itself need not wait for its old stream to time out.
			way.refusing.Store(true)
			daemontest.StartAgent(t, second.AgentAddress, "r1", ca.Agent("r1"), router)
			awaitLog(t, stale.Log, "connected again")
			first.AwaitConnected("r1", true)
			operator{t, first.Control, "r1"}.ping()
		})
	}
}
