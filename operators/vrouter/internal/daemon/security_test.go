package daemon_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials"

	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

func TestUntrustedAgentsAreRefusedWhileAnotherCarriesOn(t *testing.T) {
	s := newSite(t)
	stranger := daemontest.NewCA(t, realm)
	for name, c := range map[string]struct {
		files daemontest.Files
		words string
	}{
		"wrong CA":         {stranger.Agent("r2").Trusting(s.ca), "unknown certificate authority"},
		"expired":          {s.ca.Issue(identity.Agent(realm, "r2"), -time.Minute), "expired certificate"},
		"untrusted server": {s.ca.Agent("r2").Trusting(stranger), "refusing the server: x509: certificate signed by unknown authority"},
		"other realm":      {s.ca.Issue(identity.Agent("other.routers", "r2"), time.Hour), `in the realm \\\"other.routers`},
		"plaintext":        {daemontest.Files{}, "error reading server preface"},
	} {
		t.Run(name, func(t *testing.T) {
			awaitLog(t, daemontest.StartAgent(t, s.server.AgentAddress, "r2", c.files, daemontest.NewRouter(t)).Log, c.words)
			awaitRefusal(t, s.server, metrics.RefusalHandshake)
			s.server.AwaitConnected("r2", false)
			s.ping()
		})
	}
}

func TestTLSAgentNeverFallsBack(t *testing.T) {
	t.Parallel()
	plain := daemontest.StartServer(t, nil)
	a := daemontest.StartAgent(t, plain.AgentAddress, "r1", daemontest.NewCA(t, realm).Agent("r1"), daemontest.NewRouter(t))
	await(t, "the agent has tried several times", func() bool { return strings.Count(a.Log.String(), "authentication handshake failed") >= 3 })
	if strings.Contains(a.Log.String(), "Reached the server") {
		t.Error(a.Log.String())
	}
}

// streamEnd sends raw messages as an agent, and returns the error with which the server ends the stream.
func streamEnd(t *testing.T, conn *grpc.ClientConn, messages ...string) error {
	stream := rawConnect(t, conn)
	for _, message := range messages {
		_ = stream.SendMsg(&message) // RecvMsg has the true error.
	}
	return stream.RecvMsg(new(string))
}

func agentMessage(messageType, payload string) string {
	return field(1, messageType) + field(2, payload)
}

func registerAs(id string) string { return agentMessage("register", `{"agent_id":"`+id+`"}`) }

func TestCertificateFixesWhatItsHolderMayDo(t *testing.T) {
	s := newSite(t)
	// The realm of a client is checked by the server too, not only by a client that behaves.
	foreign := func(address string, holder identity.Identity) *grpc.ClientConn {
		files := s.ca.Issue(holder, time.Hour)
		own, err := identity.Parse(holder.Role, files.CA, files.Cert, files.Key)
		must(t, err)
		own.Identity.Realm = realm
		conn, err := grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(credentials.NewTLS(own.ClientTLS())))
		must(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		return conn
	}

	borrower := daemontest.Dial(t, s.server.AgentAddress, identity.RoleAgent, s.ca.Agent("r2"))
	wantStatus(t, streamEnd(t, borrower, registerAs("r1")), codes.PermissionDenied, `for agent "r2", and not for "r1"`)
	for _, holder := range []identity.Identity{identity.Control(realm), identity.Agent("other", "r1")} {
		conn := foreign(s.server.AgentAddress, holder)
		wantStatus(t, streamEnd(t, conn, registerAs("r1")), codes.PermissionDenied, holder.URI())
		_, err := pb.NewAgentServiceClient(conn).Ping(t.Context(), &pb.PingRequest{})
		wantStatus(t, err, codes.PermissionDenied, holder.URI())
	}
	for _, holder := range []identity.Identity{identity.Agent(realm, "r1"), identity.Control("other")} {
		conn := foreign(s.server.ControlAddress, holder)
		for _, method := range pb.ControlService_ServiceDesc.Methods {
			_, err := rawControl(t, conn, method.MethodName, field(1, "r1"))
			wantStatus(t, err, codes.PermissionDenied, holder.URI())
		}
	}
	_, err := rawControl(t, borrower, "IsConnected", field(1, "r1"))
	wantStatus(t, err, codes.Unimplemented, "")
	awaitRefusal(t, s.server, metrics.RefusalIdentity)
	s.ping()
}

func TestBadMessagesEndOnlyTheirOwnStream(t *testing.T) {
	s := newSite(t)
	conn := daemontest.Dial(t, s.server.AgentAddress, identity.RoleAgent, s.ca.Agent("r2"))
	hello := registerAs("r2")
	for _, c := range []struct {
		messages []string
		code     codes.Code
		words    string
	}{
		{[]string{"\xff\xff\xff"}, codes.Internal, "unmarshal"},
		{[]string{agentMessage("status", "{}")}, codes.InvalidArgument, "first message"},
		{[]string{agentMessage("register", "{")}, codes.InvalidArgument, "register message is malformed"},
		{[]string{registerAs("")}, codes.InvalidArgument, "agent_id is required"},
		{[]string{registerAs(`a\nb`)}, codes.InvalidArgument, "control character"},
		{[]string{registerAs(strings.Repeat("a", 5000))}, codes.ResourceExhausted, "4 KiB"},
		{[]string{hello, agentMessage("status", strings.Repeat("1", pb.MaxMessageSize))}, codes.ResourceExhausted, "larger than max"},
		{[]string{hello, agentMessage("status", strings.Repeat("1", 20000))}, codes.ResourceExhausted, "16 KiB"},
		{[]string{hello, agentMessage("status", "{")}, codes.InvalidArgument, "not JSON"},
		{[]string{hello, agentMessage("output", "")}, codes.InvalidArgument, "no output"},
		{[]string{hello, agentMessage("unknown", "{"), agentMessage("config_ack", `{"success":"yes"}`)}, codes.InvalidArgument, "config_ack"},
	} {
		wantStatus(t, streamEnd(t, conn, c.messages...), c.code, c.words)
		s.server.AwaitConnected("r2", false)
		s.ping()
	}
	awaitRefusal(t, s.server, metrics.RefusalMessage)
}

func TestCAIsReplacedWithoutARestart(t *testing.T) {
	s := newSite(t)
	old, next := s.ca, daemontest.NewCA(t, realm)
	straggler := s.server.StartAgent("straggler", daemontest.NewRouter(t))
	// The control connection is made anew for each check, as the credentials on both ends change.
	served := func(id string, control daemontest.Files) func() bool {
		return func() bool {
			conn := daemontest.Dial(t, s.server.ControlAddress, identity.RoleControl, control)
			defer conn.Close()
			_, err := operator{t, pb.NewControlServiceClient(conn), id}.run(time.Minute, shell("true"))
			return err == nil
		}
	}

	next.Server().Trusting(old, next).Write(t, s.server.CertDir)
	await(t, "the server uses the new CA, and keeps its agents", served("straggler", next.Control()))
	if strings.Contains(straggler.Log.String(), "No connection") {
		t.Errorf("a rotation dropped an agent:\n%s", straggler.Log.String())
	}

	next.Agent("r1").Write(t, s.agent.CertDir)
	next.Server().Write(t, s.server.CertDir)
	awaitLog(t, straggler.Log, "no longer accepted")
	awaitLog(t, s.agent.Log, "no longer accepted")
	await(t, "the agent is back with its new certificate", served("r1", next.Control()))
	_, err := s.run(time.Minute, shell("true"))
	wantStatus(t, err, codes.PermissionDenied, "unknown authority")
}

func TestBrokenFilesLeaveTheOldCertificatesInUse(t *testing.T) {
	t.Parallel()
	ca := daemontest.NewCA(t, realm)
	replica := daemontest.StartServer(t, ca)
	must(t, os.WriteFile(filepath.Join(replica.CertDir, identity.KeyFile), ca.Server().Key, 0o600))
	awaitLog(t, replica.Log, "private key does not match")
	replica.StartAgent("r1", daemontest.NewRouter(t))
}

func TestStreamEndsWhenItsCertificateExpires(t *testing.T) {
	t.Parallel()
	ca := daemontest.NewCA(t, realm)
	replica := daemontest.StartServer(t, ca)
	a := daemontest.StartAgent(t, replica.AgentAddress, "r1", ca.Issue(identity.Agent(realm, "r1"), 5*time.Second), daemontest.NewRouter(t))
	awaitMetric(t, replica, metrics.DaemonCertificateExpiry+`\{role="agent"\} [\d.]+e\+09`)
	awaitLog(t, a.Log, "no longer accepted: x509: certificate has expired")
}
