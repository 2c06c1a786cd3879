package site

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/switchyard-operators/switchyard/tests/lab/cgroup"
)

// Dir is a checkout's .lab folder, which holds all of a lab's files.
type Dir string

// Path joins names to the folder.
func (d Dir) Path(names ...string) string {
	return filepath.Join(append([]string{string(d)}, names...)...)
}

// Kubeconfig reaches a cluster from the machine, over loopback.
func (d Dir) Kubeconfig(cluster Cluster) string { return d.Path(cluster.Name + ".kubeconfig") }

// Logs outlive a crash.
func (d Dir) Logs(names ...string) string {
	return filepath.Join(d.Path("logs"), filepath.Join(names...))
}

// State is for root alone, and goes when the lab ends.
func (d Dir) State(names ...string) string {
	return filepath.Join(d.Path("state"), filepath.Join(names...))
}

// Program is a program that the hub and the machines run.
func (d Dir) Program(name string) string { return d.State("bin", name) }

// Credential is a file among a cluster's keys, certificates and inner kubeconfigs.
func (d Dir) Credential(cluster Cluster, name string) string {
	return d.State("pki", cluster.Name, name)
}

// Machine is a file among those of a node or router.
func (d Dir) Machine(machine string, names ...string) string {
	return filepath.Join(d.State("machines", machine), filepath.Join(names...))
}

// Volumes is what a node sees as VolumesPath.
func (d Dir) Volumes(node string) string { return d.Machine(node, "volumes") }

// Agent is the folder with the socket of a router's guest agent.
func (d Dir) Agent(router Router) string { return d.State("agents", router.Domain()) }

// HubPID holds the ID of the hub's first process.
func (d Dir) HubPID() string { return d.State("hub.pid") }

// MachinePID holds the ID of a machine's first process, as the hub sees it.
func (d Dir) MachinePID(machine string) string { return d.Machine(machine, "pid") }

// KeeperLock is held for as long as the keeper runs.
func (d Dir) KeeperLock() string { return d.Path("keeper.lock") }

// PlanFile holds the plan, and exists for as long as a lab may have left something to clean up.
func (d Dir) PlanFile() string { return d.State("plan.json") }

// Plan is what "lab up" decided for the processes that it starts.
type Plan struct {
	Dir    Dir `json:"-"`
	Cgroup cgroup.Group
	// NodeRoot and RouterRoot are root file systems in the cache, which the lab only reads.
	NodeRoot, RouterRoot string
	// Redis is a program that works only where it is, beside its libraries.
	Redis string
}

// Save stores the plan.
func (p Plan) Save() error {
	text, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	return WriteFile(p.Dir.PlanFile(), text, 0o600)
}

// Plan reads the stored plan.
func (d Dir) Plan() (Plan, error) {
	plan := Plan{Dir: d}
	text, err := os.ReadFile(d.PlanFile())
	if err != nil {
		return plan, err
	}
	return plan, json.Unmarshal(text, &plan)
}

// WriteFile makes a file, and its folder. A reader sees all of it or none.
func WriteFile(path string, content []byte, mode os.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(path+".new", content, mode); err != nil {
		return err
	}
	return os.Rename(path+".new", path)
}
