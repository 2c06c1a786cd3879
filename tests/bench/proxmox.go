package bench

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httptest"
	"strconv"
	"strings"
	"sync"
	"time"
)

const (
	callTime, meanApplyTime = 20 * time.Millisecond, 2 * time.Second
	firstVMID               = 100
)

// proxmox is the API of a cluster whose routers run nothing. It checks no token.
type proxmox struct {
	*httptest.Server
	started            time.Time
	changed, unchanged string

	mu  sync.Mutex
	vms []vm
	tally
}

// tally is what the API has counted.
type tally struct{ calls, handshakes, applies int }

type vm struct {
	hangs, probed bool
	// attempt is the latest, which takes from began until ends.
	attempt     string
	began, ends time.Time
	pids        int
	outputs     map[int]string
}

func startProxmox(routers int) *proxmox {
	p := &proxmox{
		started: time.Now(), vms: make([]vm, routers),
		changed:   packed("2 0123456789abcdef\n- set system option 'a'\n+ set system option 'b'\n"),
		unchanged: packed("0 0000000000000000\n"),
	}
	mux := http.NewServeMux()
	mux.HandleFunc("GET /api2/json/cluster/resources", p.list)
	mux.HandleFunc("/api2/json/nodes/pve/qemu/{vmid}/agent/{call}", p.agent)
	p.Server = httptest.NewUnstartedServer(mux)
	p.Config.ErrorLog = log.New(io.Discard, "", 0)
	p.Config.ConnState = func(_ net.Conn, state http.ConnState) {
		if state == http.StateNew {
			p.with(func() { p.handshakes++ })
		}
	}
	p.StartTLS()
	return p
}

func (p *proxmox) stop() {
	p.CloseClientConnections()
	p.Close()
}

func packed(report string) string {
	var zipped bytes.Buffer
	zipper := gzip.NewWriter(&zipped)
	_, _ = zipper.Write([]byte(report)) // A buffer takes all.
	_ = zipper.Close()
	return base64.StdEncoding.EncodeToString(zipped.Bytes())
}

// applyTime spreads the routers evenly from 1 to 3 s. The first has the mean.
func applyTime(router int) time.Duration {
	return time.Second + time.Duration((1000+router*1237)%2001)*time.Millisecond
}

func (p *proxmox) with(use func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	use()
}

// take returns the counts, and starts them anew.
func (p *proxmox) take() (counted tally) {
	p.with(func() { counted, p.tally = p.tally, tally{} })
	return counted
}

func (p *proxmox) count(matches func(*vm) bool) (count int) {
	p.with(func() {
		for i := range p.vms {
			if matches(&p.vms[i]) {
				count++
			}
		}
	})
	return count
}

func reply[T []listed | answer](w http.ResponseWriter, data T) {
	time.Sleep(callTime)
	_ = json.NewEncoder(w).Encode(map[string]T{"data": data}) // The caller may have gone.
}

type listed struct {
	VMID   int    `json:"vmid"`
	Type   string `json:"type"`
	Node   string `json:"node"`
	Status string `json:"status"`
	Uptime int    `json:"uptime"`
}

func (p *proxmox) list(w http.ResponseWriter, _ *http.Request) {
	p.with(func() { p.calls++ })
	all := make([]listed, len(p.vms))
	for i := range all {
		all[i] = listed{firstVMID + i, "qemu", "pve", "running", 1000 + int(time.Since(p.started).Seconds())}
	}
	reply(w, all)
}

// answer has the fields of all the agent's answers.
type answer struct {
	Content string `json:"content,omitempty"`
	PID     int    `json:"pid,omitempty"`
	Exited  int    `json:"exited,omitempty"`
	Output  string `json:"out-data,omitempty"`
}

type program struct {
	Command []string `json:"command"`
	Input   string   `json:"input-data"`
}

func (p *proxmox) agent(w http.ResponseWriter, r *http.Request) {
	vmid, _ := strconv.Atoi(r.PathValue("vmid"))
	var exec program
	router, call := vmid-firstVMID, r.PathValue("call")
	if router < 0 || router >= len(p.vms) || call == "exec" && (json.NewDecoder(r.Body).Decode(&exec) != nil || len(exec.Command) < 2) {
		http.Error(w, "no such VM or program", http.StatusBadRequest)
		return
	}
	var data answer
	var hangs bool
	p.with(func() {
		v := &p.vms[router]
		p.calls++
		if hangs = v.hangs; hangs {
			return
		}
		switch call {
		case "file-read":
			data.Content = "boot-1\n"
		case "exec":
			if v.pids++; v.outputs == nil {
				v.outputs = map[int]string{}
			}
			data.PID, v.outputs[v.pids] = v.pids, p.output(router, exec)
		case "exec-status":
			pid, _ := strconv.Atoi(r.FormValue("pid"))
			data.Exited, data.Output = 1, v.outputs[pid]
			delete(v.outputs, pid)
		}
	})
	if hangs {
		<-r.Context().Done()
		return
	}
	reply(w, data)
}

// output tells the operator's scripts apart by their arguments, and by the words that they can print.
func (p *proxmox) output(router int, exec program) string {
	v, now := &p.vms[router], time.Now()
	switch args := exec.Command[2:]; {
	case exec.Command[1] == "-c":
		return ""
	case len(args) == 0:
		v.probed = true
		return "boot-1\nexited\n"
	case len(args) == 3:
		if v.attempt != args[1] {
			v.attempt, v.began, v.ends = args[1], now, now.Add(applyTime(router))
			p.applies++
		}
		return ""
	case strings.Contains(exec.Input, "no-baseline"):
		return "compared\n" + p.unchanged
	case len(args) != 2 || args[1] != v.attempt:
		return "absent\n"
	case now.Before(v.ends):
		return "running 4242\n"
	default:
		return "ended 0\n\n:\n" + p.changed
	}
}
