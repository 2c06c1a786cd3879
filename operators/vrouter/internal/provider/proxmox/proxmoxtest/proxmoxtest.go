// Package proxmoxtest is a small Proxmox API whose transport can be made to fail. Its guests run nothing: they answer
// the operator's calls as a healthy router would.
package proxmoxtest

import (
	"encoding/json"
	"encoding/pem"
	"fmt"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// TokenID is the ID of the only token.
const TokenID = "switchyard@pve!operator"

// VM is a router.
type VM struct {
	Node, BootID string
	Stopped      bool
	// Uptime is what listings say. It does not advance.
	Uptime int
	// Applies counts the attempts that were started.
	Applies int
	outputs []string
}

// State is all that a Cluster holds.
type State struct {
	Secret string
	VMs    map[int]*VM
	// Calls has the last word of each request's path, and Largest is the size of the largest body.
	Calls   []string
	Largest int64
}

// Cluster is shared by its endpoints.
type Cluster struct {
	mu    sync.Mutex
	state State
}

// New returns a cluster with a running VM for each ID, on node pve1.
func New(secret string, vmids ...int) *Cluster {
	c := &Cluster{state: State{Secret: secret, VMs: map[int]*VM{}}}
	for _, vmid := range vmids {
		c.state.VMs[vmid] = &VM{Node: "pve1", BootID: "boot-1", Uptime: 1000}
	}
	return c
}

// With reads or changes the state.
func (c *Cluster) With(use func(*State)) {
	c.mu.Lock()
	defer c.mu.Unlock()
	use(&c.state)
}

// TakeCalls returns the calls since it was last called.
func (c *Cluster) TakeCalls() (calls string) {
	c.With(func(s *State) { calls, s.Calls = strings.Join(s.Calls, " "), nil })
	return calls
}

// Fault stands in for the API on an endpoint. It may pass the request on.
type Fault func(w http.ResponseWriter, r *http.Request, api http.Handler)

// Endpoint is one way to a cluster.
type Endpoint struct {
	URL         string
	CA          []byte
	Connections atomic.Int32
	fault       atomic.Pointer[Fault]
}

// Break sets the endpoint's fault. Nil repairs it.
func (e *Endpoint) Break(fault Fault) { e.fault.Store(&fault) }

// Serve adds an endpoint on loopback, until the test ends.
func (c *Cluster) Serve(t testing.TB) *Endpoint {
	e := &Endpoint{}
	server := httptest.NewUnstartedServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if fault := e.fault.Load(); fault != nil && *fault != nil {
			(*fault)(w, r, c)
			return
		}
		c.ServeHTTP(w, r)
	}))
	server.Config.ErrorLog = log.New(t.Output(), "", 0)
	server.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			e.Connections.Add(1)
		}
	}
	server.StartTLS()
	t.Cleanup(func() {
		server.CloseClientConnections()
		server.Close()
	})
	e.URL, e.CA = server.URL, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: server.Certificate().Raw})
	return e
}

// Refusing returns the URL of a port that is held without listening, so that no other test can get it.
func Refusing(t testing.TB) string {
	socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM, 0)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = syscall.Close(socket) })
	if err := syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}); err != nil {
		t.Fatal(err)
	}
	name, err := syscall.Getsockname(socket)
	address, ok := name.(*syscall.SockaddrInet4)
	if !ok {
		t.Fatal(err)
	}
	return fmt.Sprint("https://127.0.0.1:", address.Port)
}

// Refuse answers as Proxmox does when a call fails.
func Refuse(w http.ResponseWriter, status int, message string) {
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(object{"data": nil, "message": message + "\n"})
}

type object = map[string]any

func (c *Cluster) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	c.mu.Lock()
	defer c.mu.Unlock()
	s, path := &c.state, strings.Split(strings.TrimPrefix(r.URL.Path, "/api2/json/"), "/")
	s.Calls, s.Largest = append(s.Calls, path[len(path)-1]), max(s.Largest, r.ContentLength)
	if r.Header.Get("Authorization") != "PVEAPIToken="+TokenID+"="+s.Secret {
		Refuse(w, http.StatusUnauthorized, "authentication failure")
		return
	}
	data, problem := s.answer(r, path)
	if problem != "" {
		Refuse(w, http.StatusInternalServerError, problem)
		return
	}
	_ = json.NewEncoder(w).Encode(object{"data": data})
}

func (s *State) answer(r *http.Request, path []string) (data any, problem string) {
	if slices.Equal(path, []string{"cluster", "resources"}) {
		listed := []object{{"vmid": 999, "type": "lxc", "node": "pve1", "status": "running", "maxcpu": 0.5}}
		for vmid, vm := range s.VMs {
			status := map[bool]string{true: "stopped", false: "running"}[vm.Stopped]
			listed = append(listed, object{"vmid": vmid, "type": "qemu", "node": vm.Node, "status": status, "uptime": vm.Uptime})
		}
		return listed, ""
	}
	if len(path) != 6 {
		return nil, "no such call"
	}
	vmid, _ := strconv.Atoi(path[3])
	switch vm := s.VMs[vmid]; {
	case vm == nil || vm.Node != path[1]:
		return nil, fmt.Sprintf("Configuration file 'nodes/%s/qemu-server/%d.conf' does not exist", path[1], vmid)
	case vm.Stopped:
		return nil, fmt.Sprintf("VM %d is not running", vmid)
	default:
		return vm.answer(r, r.Method+" "+path[5])
	}
}

func (vm *VM) answer(r *http.Request, call string) (data any, problem string) {
	switch call {
	case "POST ping":
		return object{"result": object{}}, ""
	case "GET file-read":
		return object{"content": vm.BootID + "\n"}, ""
	case "GET exec-status":
		pid, _ := strconv.Atoi(r.FormValue("pid"))
		return object{"exited": 1, "exitcode": 0, "out-data": vm.outputs[pid-1]}, ""
	case "POST exec":
		var exec struct {
			Command []string `json:"command"`
			Input   string   `json:"input-data"`
		}
		if err := json.NewDecoder(r.Body).Decode(&exec); err != nil {
			return nil, err.Error()
		}
		output := ""
		drift, _ := vyos.DriftCall("any")
		switch result, _ := vyos.ResultCall("any"); {
		case exec.Input == vyos.ProbeCall().Stdin:
			output = vm.BootID + "\nexited\n"
		case exec.Input == result.Stdin:
			output = "ended 0\n"
		case exec.Input == drift.Stdin:
			output = "no-baseline\n"
		case !slices.Contains(exec.Command, "receive") && exec.Input != vyos.Attempt{}.ReceivedCall().Stdin:
			vm.Applies++
		}
		vm.outputs = append(vm.outputs, output)
		return object{"pid": len(vm.outputs)}, ""
	default:
		return nil, "no such call"
	}
}
