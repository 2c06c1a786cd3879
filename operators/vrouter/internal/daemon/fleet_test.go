package daemon_test

import (
	"flag"
	"fmt"
	"log/slog"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/agent"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

var fleetSize = flag.Int("agents", 1000, "How many agents BenchmarkFleet connects.")

// BenchmarkFleet shows the memory of one replica with many agents, and how soon they are back after it is killed.
func BenchmarkFleet(b *testing.B) {
	ca, binary, address := daemontest.NewCA(b, realm), build(b, "vrouter-daemon"), ownLoopback().String()+":15051"
	start := func() replica { return spawnProgram(b, binary, ca, "--agent-bind-address="+address) }
	awaitAll := func(r replica) {
		began := time.Now()
		for log := ""; strings.Count(log, "An agent connected")-strings.Count(log, "An agent disconnected") < *fleetSize; log = r.log.String() {
			if time.Since(began) > 2*time.Minute {
				b.Fatalf("not all agents are back after two minutes, and the replica has used %.0f MiB", peakMiB(b, r.process))
			}
			time.Sleep(250 * time.Millisecond)
		}
	}
	r := start()
	for i := range *fleetSize {
		id := "r" + strconv.Itoa(i)
		daemontest.StartAgent(b, address, id, ca.Agent(id), nil, func(options *agent.Options) {
			options.Pace, options.Log = agent.DefaultPace(), slog.New(slog.DiscardHandler)
			options.Runner = func(call *pb.Call, _ []string) *pb.Output {
				if string(call.GetStdin()) == vyos.ProbeCall().Stdin {
					return &pb.Output{Stdout: []byte(id + "\nexited")}
				}
				return &pb.Output{}
			}
		})
	}
	awaitAll(r)
	for b.Loop() {
		r.kill()
		r = start()
		awaitAll(r)
	}
	b.ReportMetric(peakMiB(b, r.process), "peak-MiB")
}

func build(b *testing.B, program string) string {
	binary := b.TempDir() + "/" + program
	must(b, exec.CommandContext(b.Context(), "go", "build", "-buildvcs=false", "-o", binary, "../../cmd/"+program).Run())
	return binary
}

// BenchmarkAgent shows the memory of the real program while it is sent the largest requests.
func BenchmarkAgent(b *testing.B) {
	ca, binary := daemontest.NewCA(b, realm), build(b, "vrouter-agent")
	replica, dir := daemontest.StartServer(b, ca), ca.Agent("r1").Write(b, b.TempDir())
	must(b, os.WriteFile(dir+"/agent.yaml", []byte("server: "+replica.AgentAddress), 0o600))
	// An empty /run of its own keeps the agent's scripts off this machine's state and services.
	running := spawn(b, "", "unshare", "--map-root-user", "--mount", "sh", "-c", `mount -t tmpfs none /run && exec "$@"`, "sh", binary, "--config", dir+"/agent.yaml")
	replica.AwaitConnected("r1", true)
	idle := peakMiB(b, running)
	work := &pb.Work{}
	for range 90 {
		work.Calls = append(work.Calls, &pb.Call{Args: []string{"wc"}, Stdin: make([]byte, 44<<10)})
	}
	for b.Loop() {
		_, err := replica.Control.Run(b.Context(), &pb.RunRequest{AgentId: "r1", Work: work})
		must(b, err)
	}
	b.ReportMetric(idle, "idle-MiB")
	b.ReportMetric(peakMiB(b, running), "peak-MiB")
}

func peakMiB(b *testing.B, of process) float64 {
	account, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", of.Process.Pid))
	must(b, err)
	kib, err := strconv.ParseFloat(string(regexp.MustCompile(`VmHWM:\s*(\d+)`).FindSubmatch(account)[1]), 64)
	must(b, err)
	return kib / 1024
}
