package daemon_test

import (
	"context"
	"crypto/rand"
	"log/slog"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/server"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/store"
	"github.com/switchyard-operators/switchyard/operators/vrouter/metrics"
)

// roleVariable makes the test binary one of the programs, so that a test can really kill it.
const roleVariable = "SWITCHYARD_TEST_PROGRAM"

func TestMain(m *testing.M) {
	switch os.Getenv(roleVariable) {
	case "daemon":
		os.Exit(server.Main(os.Args[1:], os.Stderr))
	case "agent":
		address, certDir, router := os.Args[1], os.Args[2], &daemontest.Router{Dir: os.Args[3]}
		a, err := agent.New(agent.Options{
			Config: agentconfig.Config{Server: address}, CertDir: certDir, Runner: router.Run, Pace: daemontest.QuickPace(), Log: slog.Default(),
		})
		if err != nil {
			panic(err)
		}
		a.Run(context.Background())
	}
	os.Exit(m.Run())
}

type process struct {
	*exec.Cmd
	log *daemontest.Log
}

func spawn(t testing.TB, role, program string, args ...string) process {
	p := process{exec.CommandContext(t.Context(), program, args...), &daemontest.Log{}}
	p.Env, p.Stdout, p.Stderr = append(os.Environ(), roleVariable+"="+role), p.log, p.log
	p.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	must(t, p.Start())
	t.Cleanup(func() {
		if p.kill(); strings.Contains(p.log.String(), "DATA RACE") {
			t.Error(p.log.String())
		}
	})
	return p
}

func (p process) kill() {
	_ = p.Process.Kill()
	_ = p.Wait()
}

// replica is a daemon in a process of its own.
type replica struct {
	process
	agentAddress, controlAddress string
}

func spawnReplica(t testing.TB, ca *daemontest.CA, flags ...string) replica {
	return spawnProgram(t, os.Args[0], ca, flags...)
}

func spawnProgram(t testing.TB, program string, ca *daemontest.CA, flags ...string) replica {
	r := replica{process: spawn(t, "daemon", program, append([]string{
		"--agent-bind-address=127.0.0.1:0", "--control-bind-address=127.0.0.1:0", "--metrics-bind-address=0", "--health-probe-bind-address=0",
		"--drain-delay=0", "--cert-dir=" + ca.Server().Write(t, t.TempDir()),
	}, flags...)...)}
	serving := regexp.MustCompile(`"agents":"(.*?)","control":"(.*?)"`)
	await(t, "the replica serves", func() bool { return serving.MatchString(r.log.String()) })
	match := serving.FindStringSubmatch(r.log.String())
	r.agentAddress, r.controlAddress = match[1], match[2]
	return r
}

// ownLoopback is an address on which no other test listens, so that a port stays free across a restart.
func ownLoopback() net.IP {
	ip := net.IP{127, 0, 0, 0}
	_, _ = rand.Read(ip[1:])
	ip[1], ip[3] = ip[1]|1, ip[3]%200+1
	return ip
}

// redisServer is a real Redis that demands TLS and a login, and grants only the rights that the manual lists.
type redisServer struct {
	process
	options store.Options
	args    []string
}

func startRedis(t *testing.T) *redisServer {
	const port, password = "16379", "s3cret"
	ip, dir := ownLoopback(), t.TempDir()
	daemontest.NewCA(t, "redis").Issue(identity.Server("redis"), time.Hour, ip).Write(t, dir)
	must(t, os.WriteFile(dir+"/password", []byte(password+"\r\n"), 0o600))
	r := &redisServer{
		options: store.Options{Address: ip.String() + ":" + port, Username: "daemon", PasswordFile: dir + "/password", TLS: true, CAFile: dir + "/ca.crt", Prefix: "vrouter-daemon"},
		args: []string{
			"--bind", ip.String(), "--port", "0", "--tls-port", port, "--tls-cert-file", dir + "/tls.crt", "--tls-key-file", dir + "/tls.key",
			"--tls-auth-clients", "no", "--save", "", "--dir", dir, "--user", "default", "off",
			"--user", "daemon", "on", ">" + password, "&vrouter-daemon:*", "+publish", "+subscribe", "+unsubscribe", "+pubsub|numsub", "+ping",
		},
	}
	r.start(t)
	return r
}

func (r *redisServer) start(t *testing.T) {
	tools := os.Getenv("KUBEBUILDER_ASSETS")
	if tools == "" {
		t.Fatal(`KUBEBUILDER_ASSETS is not set: use "make test", or first run: eval "$(make -s env)"`)
	}
	r.process = spawn(t, "", filepath.Join(tools, "redis-server"), r.args...)
	awaitLog(t, r.log, "Ready to accept connections")
}

func (r *redisServer) flags() []string {
	return []string{"--redis-address=" + r.options.Address, "--redis-password-file=" + r.options.PasswordFile, "--redis-username=daemon", "--redis-tls", "--redis-ca-file=" + r.options.CAFile}
}

// join starts a replica within the test's process, and waits until it has Redis.
func (r *redisServer) join(t *testing.T, ca *daemontest.CA) *daemontest.Server {
	joined := daemontest.StartServer(t, ca, func(options *server.Options) { options.Redis = r.options })
	awaitMetric(t, joined, metrics.DaemonRedisUp+" 1")
	return joined
}

func TestDaemonRefusesFlagsThatMakeNoSense(t *testing.T) {
	t.Parallel()
	for args, want := range map[string]string{
		"serve":                     "only flags",
		"--plaintext --cert-dir=/x": "contradict",
		"--redis-ca-file=/x":        "needs --redis-tls",
		"--redis-username=x":        "needs --redis-password-file",
		"--redis-tls":               "need --redis-address",
		"--redis-address=redis://:s3cret@127.0.0.1:1":                            "must be HOST:PORT",
		"--cert-dir=" + t.TempDir():                                              "ca.crt: no such file",
		"--plaintext --redis-address=127.0.0.1:1 --redis-password-file=/no/file": "password for Redis",
	} {
		var said strings.Builder
		if server.Main(strings.Fields(args), &said) == 0 || !strings.Contains(said.String(), want) || strings.Contains(said.String(), "s3cret") {
			t.Errorf("%s: got %q, want a failure with %q", args, said.String(), want)
		}
	}
}

func TestDaemonEndsCleanlyOnSIGTERM(t *testing.T) {
	t.Parallel()
	r := spawnReplica(t, daemontest.NewCA(t, realm))
	must(t, r.Process.Signal(syscall.SIGTERM))
	must(t, r.Wait())
}
