package daemon_test

import (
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

// BenchmarkFleet shows the memory of one replica with many agents, and how soon they are back after its restart.
func BenchmarkFleet(b *testing.B) {
	for _, size := range []int{1000, 10000} {
		b.Run(strconv.Itoa(size), func(b *testing.B) {
			ca, address := daemontest.NewCA(b, realm), ownLoopback().String()+":15051"
			start := func() replica { return spawnReplica(b, ca, "--agent-bind-address="+address) }
			awaitAll := func(r replica) {
				began := time.Now()
				for strings.Count(r.log.String(), "An agent connected")-strings.Count(r.log.String(), "An agent disconnected") < size {
					if time.Since(began) > 2*time.Minute {
						b.Fatalf("not all agents are back after two minutes, and the replica has used %.0f MiB", peakMiB(b, r.process))
					}
					time.Sleep(250 * time.Millisecond)
				}
			}
			r := start()
			for i := range size {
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
			b.ReportMetric(peakMiB(b, r.process), "MiB")
		})
	}
}

// BenchmarkAgent shows the memory of the real program while it is sent the largest requests.
func BenchmarkAgent(b *testing.B) {
	ca, binary := daemontest.NewCA(b, realm), b.TempDir()+"/vrouter-agent"
	must(b, exec.CommandContext(b.Context(), "go", "build", "-buildvcs=false", "-o", binary, "../../cmd/vrouter-agent").Run())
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
