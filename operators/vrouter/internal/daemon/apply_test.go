package daemon_test

import (
	"fmt"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/health/grpc_health_v1"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/server"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

// site is a server and a router, with a network between them.
type site struct {
	operator
	ca      *daemontest.CA
	server  *daemontest.Server
	router  *daemontest.Router
	network *network
	agent   *daemontest.Agent
}

func newSite(t *testing.T, adjust ...func(*agent.Options)) *site {
	t.Parallel()
	s := &site{ca: daemontest.NewCA(t, realm), router: daemontest.NewRouter(t)}
	s.server = daemontest.StartServer(t, s.ca)
	s.operator, s.network = operator{t, s.server.Control, "r1"}, newNetwork(t, s.server.AgentAddress)
	s.agent = daemontest.StartAgent(t, s.network.address, "r1", s.ca.Agent("r1"), s.router, adjust...)
	s.server.AwaitConnected("r1", true)
	return s
}

func TestAttemptsRunOnceAndSaveOnlyIfAsked(t *testing.T) {
	s := newSite(t)
	for _, attempt := range []vyos.Attempt{{ID: "saved", Save: true}, {ID: "live"}, {ID: "saved", Save: true}} {
		s.start(attempt)
		s.await(attempt.ID, vyos.Applied)
	}
	wantIDs(t, "committed", s.router.Committed(), "saved", "live")
	wantIDs(t, "saved", s.router.Saved(), "saved")
	awaitMetric(t, s.server, metrics.DaemonRequests+`\{code="OK",method="Run"\} \d+`)
	awaitMetric(t, s.server, metrics.DaemonAgents+" 1")
}

func TestAgentReportsItsBootIDAndWhatItCanDo(t *testing.T) {
	s := newSite(t)
	presence, err := s.control.IsConnected(t.Context(), &pb.IsConnectedRequest{AgentId: "r1"})
	must(t, err)
	wantIDs(t, "capabilities", presence.GetCapabilities(), pb.CapabilityRun)
	await(t, "the status has the boot ID", func() bool {
		got, _ := s.control.GetStatus(t.Context(), &pb.GetStatusRequest{AgentId: "r1"})
		return got.GetHasStatus() && got.GetAgentVersion() == "test" && string(got.GetStatusJson()) == `{"boot_id":"`+s.router.BootID()+`"}`
	})
}

func TestOpenStreamDoesNotConfirmAChangeThatStopsNewConnections(t *testing.T) {
	s := newSite(t, grace(time.Second))
	s.network.refusing.Store(true)
	s.start(vyos.Attempt{ID: "cut", Save: true})
	s.await("cut", vyos.Reverted)
	wantIDs(t, "saved", s.router.Saved())
}

func TestChangeIsSavedOnceTheLinkIsBack(t *testing.T) {
	s := newSite(t)
	resume := s.router.Pause()
	s.start(vyos.Attempt{ID: "gap", Save: true})
	s.network.refusing.Store(true)
	s.network.cut()
	resume()
	awaitLog(t, s.agent.Log, "will be undone unless")
	wantIDs(t, "saved during the gap", s.router.Saved())
	s.network.refusing.Store(false)
	s.await("gap", vyos.Applied)
	wantIDs(t, "saved", s.router.Saved(), "gap")
}

func TestNextAgentConfirmsWithoutBeingAsked(t *testing.T) {
	s := newSite(t)
	s.network.refusing.Store(true)
	s.start(vyos.Attempt{ID: "orphan", Save: true})
	s.await("orphan", vyos.Unconfirmed)
	s.agent.Stop()
	s.server.StartAgent("r1", s.router)
	await(t, "the change is saved", func() bool { return len(s.router.Saved()) == 1 })
}

func TestDisconnectPolicy(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		own, asked agentconfig.DisconnectPolicy
		want       vyos.State
	}{
		{agentconfig.Keep, "", vyos.Applied},
		{agentconfig.Rollback, agentconfig.Keep, vyos.Applied},
		{agentconfig.Keep, agentconfig.Rollback, vyos.Reverted},
	} {
		t.Run(fmt.Sprint(c.own, " ", c.asked), func(t *testing.T) {
			s := newSite(t, grace(time.Second), func(options *agent.Options) { options.DisconnectPolicy = c.own })
			s.network.refusing.Store(true)
			work := s.startWork(vyos.Attempt{ID: "one"})
			work.DisconnectPolicy = string(c.asked)
			_, err := s.run(time.Minute, work)
			must(t, err)
			s.await("one", c.want)
		})
	}
}

func TestRequestThatTimedOutOnTheWayNeverRuns(t *testing.T) {
	s := newSite(t)
	s.network.delayed.Lock()
	_, err := s.run(500*time.Millisecond, s.startWork(vyos.Attempt{ID: "late"}))
	wantStatus(t, err, codes.DeadlineExceeded, "")
	_, err = s.applyConfig("set system host-name late", 1)
	wantStatus(t, err, codes.DeadlineExceeded, "")
	s.network.delayed.Unlock()

	awaitLog(t, s.agent.Log, `"Dropped a request" error="the request timed out`)
	awaitLog(t, s.agent.Log, `has ended" error="the request timed out`)
	s.await("late", vyos.NeverStarted)
	wantIDs(t, "started", s.router.Started())
}

func TestNoCallBeginsAfterTheDeadline(t *testing.T) {
	s := newSite(t)
	work := s.startWork(vyos.Attempt{ID: "late"})
	work.Calls = append(shell("sleep 2").GetCalls(), work.GetCalls()...)
	_, err := s.run(time.Second, work)
	wantStatus(t, err, codes.DeadlineExceeded, "")
	awaitLog(t, s.agent.Log, "Dropped a request")
	wantIDs(t, "started", s.router.Started())
}

func TestRunReportsHowAProgramEnded(t *testing.T) {
	s := newSite(t)
	for _, c := range []struct {
		work   *pb.Work
		exit   int32
		stderr string
	}{
		{&pb.Work{Calls: append(shell("echo why >&2; exit 7").GetCalls(), shell("true").GetCalls()...)}, 7, "why"},
		{shell("kill -9 $$"), -1, "killed"},
		{shell("head -c 5000000 /dev/zero"), -1, "more than the limit"},
		{pb.NewWork(vyos.Call{Args: []string{"/no/such/program"}}), -1, "could not be started"},
	} {
		output, err := s.run(time.Minute, c.work)
		if err != nil || output.GetExitCode() != c.exit || !strings.Contains(string(output.GetStderr()), c.stderr) {
			t.Errorf("%v gave %v, %v", c.work, output, err)
		}
	}
}

func TestApplyConfigOnOurAgent(t *testing.T) {
	s := newSite(t)
	response, err := s.applyConfig(`{"config":"system {\n host-name r1\n}\n"}`, 60)
	if err != nil || !response.GetSuccess() || response.GetExitCode() != 0 || len(s.router.Saved()) != 1 {
		t.Fatalf("got %v, %v, and saved %q", response, err, s.router.Saved())
	}
	s.router.Reject("no such node")
	for payload, want := range map[string]string{"set system nonsense": "unchanged: no such node", "reboot now": "commands line 1"} {
		response, err = s.applyConfig(payload, 60)
		if err != nil || response.GetSuccess() || response.GetExitCode() == 0 || !strings.Contains(response.GetErrorMessage(), want) {
			t.Errorf("%q gave %v, %v", payload, response, err)
		}
	}
}

func TestBadRequestsAreRefused(t *testing.T) {
	s := newSite(t)
	for payload, want := range map[string]string{
		"":                                  "needs config or commands",
		"{}":                                "needs config or commands",
		"null":                              "needs config or commands",
		`{"config":"system {`:               "malformed",
		`{"config":7}`:                      "malformed",
		`["set a"]`:                         "malformed",
		"set \xff":                          "UTF-8",
		`{"commands":"set a","save":false}`: "always saves",
		`{"commands":"set a","disconnect_policy":"no"}`: "disconnect_policy must be",
	} {
		_, err := s.applyConfig(payload, 0)
		wantStatus(t, err, codes.InvalidArgument, want)
	}
	_, err := s.applyConfig("set a", -1)
	wantStatus(t, err, codes.InvalidArgument, "negative")
	_, err = s.run(time.Minute, &pb.Work{Calls: []*pb.Call{{}}})
	wantStatus(t, err, codes.InvalidArgument, "needs args")
	_, err = s.applyConfig(strings.Repeat("a", pb.MaxMessageSize), 0)
	wantStatus(t, err, codes.ResourceExhausted, "larger than max")
	// This one fits, until it is escaped for the agent.
	_, err = s.applyConfig("a"+strings.Repeat("\n", pb.MaxMessageSize/2), 0)
	wantStatus(t, err, codes.ResourceExhausted, "more than the limit")
	s.ping()
	wantIDs(t, "started", s.router.Started())
}

func TestDrainEndsRequestsAndSendsIdleAgentsAway(t *testing.T) {
	t.Parallel()
	replica := daemontest.StartServer(t, nil, func(options *server.Options) { options.DrainTimeout = time.Minute })
	router := daemontest.NewRouter(t)
	replica.StartAgent("busy", router)
	idle := replica.StartAgent("idle", daemontest.NewRouter(t))
	health, err := grpc_health_v1.NewHealthClient(daemontest.Dial(t, replica.ControlAddress, "", daemontest.Files{})).
		Check(t.Context(), &grpc_health_v1.HealthCheckRequest{Service: pb.ControlService_ServiceDesc.ServiceName})
	if err != nil || health.GetStatus() != grpc_health_v1.HealthCheckResponse_SERVING || replica.Probe("/readyz") != http.StatusOK {
		t.Fatalf("before the drain: %v, %v", health, err)
	}

	resume := router.Pause()
	var running sync.WaitGroup
	running.Go(func() {
		response, err := operator{t, replica.Control, "busy"}.applyConfig("set a", 60)
		if !response.GetSuccess() {
			t.Errorf("the request in flight gave %v, %v", response, err)
		}
	})
	await(t, "the attempt runs", func() bool { return len(router.Started()) == 1 })
	running.Go(replica.Stop)
	awaitLog(t, idle.Log, "this replica is shutting down")
	if ready, live := replica.Probe("/readyz"), replica.Probe("/healthz"); ready != http.StatusServiceUnavailable || live != http.StatusOK {
		t.Errorf("during the drain, /readyz is %d and /healthz is %d", ready, live)
	}
	resume()
	running.Wait()
}
