package virsh_test

import (
	"bufio"
	"encoding/json"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/switchyard-operators/switchyard/tests/guestagent"
	"github.com/switchyard-operators/switchyard/tests/virsh"
)

const (
	domain = "vm"
	ping   = `{"execute":"guest-ping"}`
)

type result struct {
	Out, Err string
	Exit     int
}

func failure(text string) result { return result{Out: "\n", Err: "error: " + text + "\n", Exit: 1} }

func expect(t *testing.T, domainsDir string, want result, args ...string) {
	t.Helper()
	var stdout, stderr strings.Builder
	exit := virsh.Main(domainsDir, args, &stdout, &stderr)
	if diff := cmp.Diff(want, result{Out: stdout.String(), Err: stderr.String(), Exit: exit}); diff != "" {
		t.Errorf("virsh %q (-want +got):\n%s", args, diff)
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// newDomain avoids t.TempDir, whose path can be too long for a socket.
func newDomain(t *testing.T) (domainsDir string) {
	t.Helper()
	domainsDir, err := os.MkdirTemp("", "virsh") //nolint:usetesting // See above.
	must(t, err)
	t.Cleanup(func() { must(t, os.RemoveAll(domainsDir)) })
	must(t, os.Mkdir(filepath.Join(domainsDir, domain), 0o755))
	return domainsDir
}

func listen(t *testing.T, domainsDir string) *net.UnixListener {
	t.Helper()
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(domainsDir, domain, guestagent.SocketName)})
	must(t, err)
	t.Cleanup(func() { _ = listener.Close() })
	return listener
}

// startAgent serves guest-sync itself, after a reply left over from an earlier caller, and leaves the rest to answer.
func startAgent(t *testing.T, answer func(command string) string) (domainsDir string) {
	t.Helper()
	domainsDir = newDomain(t)
	listener := listen(t, domainsDir)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go serve(conn, answer)
		}
	}()
	return domainsDir
}

func serve(conn net.Conn, answer func(command string) string) {
	defer func() { _ = conn.Close() }()
	for lines := bufio.NewScanner(conn); lines.Scan(); {
		line, reset := strings.CutPrefix(lines.Text(), "\xff")
		if reset {
			_, _ = fmt.Fprintln(conn, `{"error": {"class": "GenericError", "desc": "JSON parse error, stray '\uFFFD'"}}`)
		}
		var command struct {
			Execute   string
			Arguments struct{ ID int }
		}
		if json.Unmarshal([]byte(line), &command) == nil && command.Execute == "guest-sync" {
			_, _ = fmt.Fprintf(conn, "{\"return\": {\"pid\": 7}}\n{\"return\": %d}\n", command.Arguments.ID)
		} else {
			_, _ = fmt.Fprint(conn, answer(line))
		}
	}
}

func echo(command string) string { return `{"return": ` + command + "}\n" }

func TestAReplyIsCompactAndEndsInTwoNewlines(t *testing.T) {
	t.Parallel()
	dir := startAgent(t, echo)
	const command = `{"execute": "x", "arguments": {"b": "1 < 2", "a": true}}`
	want := result{Out: `{"return":{"execute":"x","arguments":{"b":"1 < 2","a":true}}}` + "\n\n"}
	expect(t, dir, want, "qemu-agent-command", domain, command)
	expect(t, dir, want, "-c", "qemu+unix:///session", "qemu-agent-command", "--timeout", "30", domain, command)
}

func TestAnAgentErrorLosesItsClass(t *testing.T) {
	t.Parallel()
	dir := startAgent(t, func(string) string {
		return `{"error": {"class": "GenericError", "desc": "Invalid parameter 'pid'"}}` + "\n"
	})
	expect(t, dir, failure("internal error: unable to execute QEMU agent command 'guest-exec-status': Invalid parameter 'pid'"),
		"qemu-agent-command", domain, `{"execute":"guest-exec-status","arguments":{"pid":1}}`)
}

func TestDomainsThatCannotAnswer(t *testing.T) {
	t.Parallel()
	dir := newDomain(t)
	for _, name := range []string{"other", "", ".", domain + "/.."} {
		expect(t, dir, failure("failed to get domain '"+name+"'"), "qemu-agent-command", name, ping)
	}

	notConnected := failure("Guest agent is not responding: QEMU guest agent is not connected")
	expect(t, dir, notConnected, "qemu-agent-command", domain, ping)
	listener := listen(t, dir)
	listener.SetUnlinkOnClose(false)
	must(t, listener.Close())
	expect(t, dir, notConnected, "qemu-agent-command", domain, ping)

	must(t, os.WriteFile(filepath.Join(dir, domain, virsh.PausedName), nil, 0o644))
	expect(t, dir, failure("Requested operation is not valid: domain is not running"), "qemu-agent-command", domain, ping)
}

func TestOnlyItsLauncherHasADomain(t *testing.T) {
	t.Parallel()
	dir := startAgent(t, echo)
	host, err := os.Hostname()
	must(t, err)
	for launcher, want := range map[string]result{
		host:          {Out: `{"return":` + ping + "}\n\n"},
		"not-" + host: failure("failed to get domain 'vm'"),
	} {
		must(t, os.WriteFile(filepath.Join(dir, domain, virsh.LauncherName), []byte(launcher), 0o644))
		expect(t, dir, want, "qemu-agent-command", domain, ping)
	}
}

func TestAHungAgentTimesOut(t *testing.T) {
	t.Parallel()
	deaf := newDomain(t)
	listen(t, deaf)
	for _, dir := range []string{deaf, startAgent(t, func(string) string { return "" })} {
		expect(t, dir, failure("Guest agent is not responding: Guest agent not available for now"),
			"qemu-agent-command", "--timeout", "1", domain, ping)
	}
}

func TestConcurrentCallersTakeTurns(t *testing.T) {
	t.Parallel()
	var inside atomic.Int32
	dir := startAgent(t, func(command string) string {
		if inside.Add(1) > 1 {
			t.Error("two commands reached the agent at once")
		}
		defer inside.Add(-1)
		time.Sleep(time.Millisecond) // Gives a caller that does not queue the time to overlap.
		return echo(command)
	})
	var callers sync.WaitGroup
	for i := range 20 {
		command := fmt.Sprintf(`{"execute":"call-%d"}`, i)
		callers.Go(func() {
			expect(t, dir, result{Out: `{"return":` + command + "}\n\n"}, "qemu-agent-command", domain, command)
		})
	}
	callers.Wait()
}

func TestOtherUsesAreRefused(t *testing.T) {
	t.Parallel()
	dir := newDomain(t)
	usage := failure("virsh-double models only: virsh [-c URI] qemu-agent-command [--timeout N] DOMAIN JSON")
	expect(t, dir, usage)
	expect(t, dir, usage, "list")
	expect(t, dir, usage, "qemu-agent-command", domain)
	expect(t, dir, usage, "qemu-agent-command", "--pretty", domain, ping)
	expect(t, dir, failure("timeout must be positive"), "qemu-agent-command", "--timeout", "0", domain, ping)
	expect(t, dir, failure("internal error: cannot parse json {: unexpected end of JSON input"), "qemu-agent-command", domain, "{")
}
