package proxmox

import (
	"bufio"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	certutil "k8s.io/client-go/util/cert"

	"github.com/switchyard-operators/switchyard/tests/guestagent"
)

const (
	vm      = "/nodes/new/qemu/100/"
	listing = "GET /cluster/resources?type=vm"
	execute = "POST " + vm + "agent/exec"
	running = "GET " + vm + "status/current"
)

// agentReplies are in the forms of qemu-ga 10. Any other command gets no reply.
var agentReplies = map[string]string{
	`{"execute":"guest-ping"}`: `{"return": {}}`,
	`{"execute":"guest-exec","arguments":{"path":"cat","arg":["-"],"input-data":"aGk=","capture-output":true}}`: `{"return": {"pid": 2}}`,
	`{"execute":"guest-exec-status","arguments":{"pid":1}}`:                                                     `{"return": {"exited": false}}`,
	`{"execute":"guest-exec-status","arguments":{"pid":2}}`:                                                     `{"return": {"exitcode": 0, "out-data": "w6k=", "out-truncated": false, "exited": true}}`,
	`{"execute":"guest-exec-status","arguments":{"pid":3}}`:                                                     `{"return": {"err-data": "aGk=", "signal": 9, "err-truncated": true, "exited": true}}`,
	`{"execute":"guest-exec-status","arguments":{"pid":4}}`:                                                     `{"error": {"class": "GenericError", "desc": "PID ld does not exist"}}`,
	`{"execute":"guest-file-open","arguments":{"path":"/there"}}`:                                               `{"return": 1000}`,
	`{"execute":"guest-file-open","arguments":{"path":"/gone"}}`:                                                `{"error": {"class": "GenericError", "desc": "failed to open file"}}`,
	`{"execute":"guest-file-read","arguments":{"handle":1000,"count":1048576}}`:                                 `{"return": {"count": 2, "buf-b64": "w6k=", "eof": true}}`,
	`{"execute":"guest-file-close","arguments":{"handle":1000}}`:                                                `{"return": {}}`,
}

type bench struct {
	*testing.T
	Control
	cluster *Cluster
	client  *http.Client
	// secret is that of the token that requests carry.
	secret string
	boots  atomic.Int32
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func startAgent(t *testing.T) (dir string) {
	dir, err := os.MkdirTemp("", "agent") // t.TempDir can be too long for a socket
	must(t, err)
	listener, err := net.ListenUnix("unix", &net.UnixAddr{Name: filepath.Join(dir, guestagent.SocketName)})
	must(t, err)
	t.Cleanup(func() { must(t, errors.Join(listener.Close(), os.RemoveAll(dir))) })
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			for lines := bufio.NewScanner(conn); lines.Scan(); {
				var id int
				if _, err := fmt.Sscanf(strings.TrimPrefix(lines.Text(), "\xff"), `{"execute":"guest-sync","arguments":{"id":%d}}`, &id); err == nil {
					fmt.Fprintf(conn, "{\"return\": %d}\n", id)
				} else if answer, known := agentReplies[lines.Text()]; known {
					fmt.Fprintln(conn, answer)
				} else {
					break
				}
			}
			conn.Close()
		}
	}()
	return dir
}

func newBench(t *testing.T) *bench {
	t.Parallel()
	chain, key, err := certutil.GenerateSelfSignedCertKey("pve", nil, nil)
	must(t, err)
	certificate, err := tls.X509KeyPair(chain, key)
	must(t, err)
	trusted := x509.NewCertPool()
	trusted.AppendCertsFromPEM(chain)
	b := &bench{T: t, secret: "first", client: &http.Client{Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: trusted, ServerName: "pve"}}}}
	b.cluster, err = Start(Setup{
		Certificate: certificate, Token: OperatorToken("a@pve!b", b.secret),
		// No other test has these addresses, so none takes a port while its node is down.
		Nodes: []Node{{Name: "old", Address: ownAddress()}, {Name: "new", Address: ownAddress(), Recent: true}},
		Guests: []Guest{
			{ID: 100, Name: "router", Node: "new", Agent: startAgent(t), Boot: func() error { b.boots.Add(1); return nil }},
			{ID: 101, Name: "bare", Node: "new"},
			{ID: 102, Name: "silent", Node: "new", Agent: t.TempDir()},
			{ID: 200, Name: "box", Node: "old", Container: true},
		},
	})
	must(t, err)
	t.Cleanup(b.cluster.Close)
	control, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	must(t, err)
	t.Cleanup(func() { control.Close() })
	go func() { _ = b.cluster.ServeControl(control) }()
	b.Control = func(ctx context.Context) (net.Conn, error) {
		return (&net.Dialer{}).DialContext(ctx, "tcp", control.Addr().String())
	}
	return b
}

var addresses atomic.Int32

func ownAddress() string { return fmt.Sprintf("127.0.86.%d:0", addresses.Add(1)) }

// call returns the status line and the body.
func (b *bench) call(node, line, body string) (string, error) {
	method, path, _ := strings.Cut(line, " ")
	request, err := http.NewRequestWithContext(b.Context(), method, "https://"+b.cluster.Address(node)+basePath+path, strings.NewReader(body))
	must(b.T, err)
	request.Header = http.Header{"Authorization": {"PVEAPIToken=a@pve!b=" + b.secret}, "Content-Type": {"application/json"}}
	response, err := b.client.Do(request)
	if err != nil {
		return "", err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	return response.Status + " " + string(text), err
}

func (b *bench) expect(node, line, body, want string) {
	b.Helper()
	if got, err := b.call(node, line, body); err != nil || !strings.HasPrefix(got, want) {
		b.Errorf("%s on %s:\n got %s, %v\nwant %s", line, node, got, err, want)
	}
}

func TestRepliesAndRefusals(t *testing.T) {
	b := newBench(t)
	const bad = `400 Parameter verification failed. {"data":null,"errors":{`
	for _, c := range [][3]string{
		{"POST " + vm + "agent/ping", "", `200 OK {"data":{"result":{}}}`},
		{execute, `{"command":["cat","-"],"input-data":"hi"}`, `200 OK {"data":{"pid":2}}`},
		{"GET " + vm + "agent/exec-status?pid=1", "", `200 OK {"data":{"exited":0}}`},
		{"GET " + vm + "agent/exec-status?pid=2", "", `200 OK {"data":{"exited":1,"exitcode":0,"out-data":"Ã©","out-truncated":0}}`},
		{"GET " + vm + "agent/exec-status?pid=3", "", `200 OK {"data":{"exited":1,"signal":9,"err-data":"hi","err-truncated":1}}`},
		{"GET " + vm + "agent/exec-status?pid=4", "", `500 Agent error: PID ld does not exist {"data":null}`},
		{"GET " + vm + "agent/file-read?file=/there", "", `200 OK {"data":{"content":"Ã©"}}`},
		{"GET " + vm + "agent/file-read?file=/gone", "", `500 Agent error: failed to open file`},
		{execute, `{"command":["unanswered"]}`, `500 VM 100 qga command 'guest-exec' failed - got timeout`},
		{"POST /nodes/new/qemu/101/agent/ping", "", `500 No QEMU guest agent configured`},
		{"POST /nodes/new/qemu/102/agent/ping", "", `500 QEMU guest agent is not running`},
		{"GET /nodes/old/qemu/100/status/current", "", `500 Configuration file 'nodes/old/qemu-server/100.conf' does not exist`},
		{"GET /nodes/old/qemu/200/status/current", "", `500 Configuration file 'nodes/old/qemu-server/200.conf' does not exist`},
		{"GET /nodes/new/qemu/999/status/current", "", `500 Configuration file 'nodes/new/qemu-server/999.conf' does not exist`},
		{"GET /nodes/far/qemu/100/status/current", "", `500 no such cluster node 'far'`},
		{"GET /nodes/new/qemu/99/status/current", "", bad + `"vmid":"invalid format`},
		{execute, `{"command":"cat -"}`, bad + `"command":"type check ('array') failed"`},
		{execute, `{}`, bad + `"command":"property is missing`},
		{execute, `{"command":["cat"],"env":[]}`, bad + `"env":"property is not defined in schema`},
		{"GET " + vm + "agent/exec-status?pid=x", "", bad + `"pid":"type check ('integer') failed - got 'x'"`},
		{"GET /cluster/resources?type=qemu", "", bad + `"type":"value 'qemu' does not have`},
		{execute, `command=cat`, `501 the only body that is modelled`},
		{"GET " + vm + "agent/exec", "", `501 Method 'GET /nodes/new/qemu/100/agent/exec' not implemented`},
		{"GET /cluster/status", "", `403 Permission check failed (/, Sys.Audit)`},
	} {
		b.expect("old", c[0], c[1], c[2])
	}
	b.expect("new", "POST /nodes/new/qemu/101/agent/ping", "", `500 No QEMU guest agent configured {"data":null,"message":"No QEMU guest agent configured\n"}`)
}

func TestSizeLimits(t *testing.T) {
	b := newBench(t)
	const small = `{"command":["cat","-"],"input-data":"hi"}`
	for node, limit := range map[string]int{"old": 65536, "new": 524288} {
		full := small + strings.Repeat(" ", limit-len(small))
		b.expect(node, execute, full, "200 OK")
		b.expect(node, execute, full+" ", "501 for data too large")
	}
	input := func(length int) string {
		return `{"command":["cat"],"input-data":"` + strings.Repeat("x", length) + `"}`
	}
	b.expect("new", "POST /nodes/new/qemu/101/agent/exec", input(65536), "500 No QEMU guest agent configured")
	b.expect("new", execute, input(65537), `400 Parameter verification failed. {"data":null,"errors":{"input-data":"value may only be 65536 characters long"}`)
}

func TestTokenAndPrivileges(t *testing.T) {
	b := newBench(t)
	must(t, b.SetToken(t.Context(), Token{ID: "a@pve!b", Secret: "second", Privileges: []string{PrivilegeAudit}}))
	b.expect("old", running, "", "401 authentication failure")
	b.secret = "second"
	b.expect("old", running, "", "200 OK")
	b.expect("old", execute, `{"command":["cat"]}`, "403 Permission check failed (/vms/100, VM.Monitor)")

	must(t, b.SetToken(t.Context(), Token{ID: "a@pve!b", Secret: "second"}))
	b.expect("old", running, "", "403 Permission check failed (/vms/100, VM.Audit)")
	b.expect("old", listing, "", `200 OK {"data":[]}`)
}

func TestMigrationResetsUptimeWithNoBoot(t *testing.T) {
	b := newBench(t)
	b.cluster.mu.Lock()
	must(t, b.cluster.change(100, func(vm *Guest) error { vm.started = time.Now().Add(-time.Hour); return nil }))
	b.cluster.mu.Unlock()
	expectListed := func(node string, hours int) {
		t.Helper()
		text, err := b.call("old", listing, "")
		must(t, err)
		var listed struct {
			Data []struct {
				VMID, Uptime       int
				Node, Type, Status string
			}
		}
		must(t, json.Unmarshal([]byte(strings.TrimPrefix(text, "200 OK ")), &listed))
		router, box := listed.Data[0], listed.Data[3]
		if router.VMID != 100 || router.Node != node || router.Uptime/3600 != hours || router.Status != "running" || router.Type != "qemu" || box.Type != "lxc" {
			t.Errorf("want VM 100 on %s for %d hours, got %s", node, hours, text)
		}
	}
	expectListed("new", 1)
	must(t, b.Migrate(t.Context(), 100, "old"))
	expectListed("old", 0)
	b.expect("old", running, "", "500 Configuration file 'nodes/new/qemu-server/100.conf' does not exist")
	if b.boots.Load() != 0 {
		t.Error("the guest was booted")
	}
	if b.Migrate(t.Context(), 100, "far") == nil || b.Migrate(t.Context(), 999, "old") == nil {
		t.Error("an order about something that does not exist was taken")
	}
}

func TestStopAndStart(t *testing.T) {
	b := newBench(t)
	must(t, b.Stop(t.Context(), 100))
	b.expect("old", running, "", `200 OK {"data":{"vmid":100,"name":"router","status":"stopped","uptime":0}}`)
	b.expect("old", "POST "+vm+"agent/ping", "", "500 VM 100 is not running")
	must(t, errors.Join(b.Start(t.Context(), 100), b.Start(t.Context(), 100)))
	b.expect("old", "POST "+vm+"agent/ping", "", "200 OK")
	if boots := b.boots.Load(); boots != 1 {
		t.Errorf("the guest was booted %d times", boots)
	}
}

func TestNodeThatIsDown(t *testing.T) {
	b := newBench(t)
	must(t, b.TakeDown(t.Context(), "new"))
	if _, err := b.call("new", listing, ""); !errors.Is(err, syscall.ECONNREFUSED) {
		t.Errorf("its own endpoint gave %v", err)
	}
	b.expect("old", running, "", "595 Connection refused")
	must(t, b.BringUp(t.Context(), "new"))
	b.expect("new", running, "", "200 OK")
}

func TestLostReplyIsOfAnExecThatRan(t *testing.T) {
	b := newBench(t)
	const body = `{"command":["cat","-"],"input-data":"hi"}`
	must(t, b.LoseExecReply(t.Context(), "something else"))
	b.expect("old", execute, body, "200 OK")
	must(t, b.LoseExecReply(t.Context(), "hi"))
	if got, err := b.call("old", execute, body); err == nil {
		t.Errorf("got %s", got)
	}
	b.expect("old", execute, body, "200 OK")

	call := func(connection, status int) Call {
		return Call{Endpoint: "old", Connection: connection, Method: "POST", Path: vm + "agent/exec", Command: []string{"cat", "-"}, Status: status}
	}
	for _, want := range [][]Call{{call(1, 200), call(1, 0), call(2, 200)}, nil} {
		calls, err := b.TakeCalls(t.Context())
		must(t, err)
		if diff := cmp.Diff(want, calls); diff != "" {
			t.Errorf("calls (-want +got):\n%s", diff)
		}
	}
}
