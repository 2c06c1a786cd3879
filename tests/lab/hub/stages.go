// Package hub is the lab's own processes. The keeper stays on the machine and cleans up. The hub is the outermost set
// of namespaces: it holds the bridges, the control planes, S3, Redis and the Proxmox double, and the nodes and routers
// nest in it, so that the end of its first process is the end of everything.
package hub

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"slices"
	"syscall"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// Command is the hidden subcommand of the lab program that calls RunStage.
const Command = "stage"

const (
	stageKeeper      = "keeper"
	stageEnterHub    = "enter-hub"
	stageHub         = "hub"
	stageVolumes     = "volumes"
	stageObjects     = "objects"
	stageS3          = "s3"
	stageProxmox     = "proxmox"
	stageBootMachine = "boot"
	stageMachine     = "machine"
)

// RunStage runs one of the lab's own processes. Its arguments are a stage, the lab's folder and perhaps a name.
func RunStage(ctx context.Context, args []string) error {
	if len(args) != 3 {
		return errors.New("the lab starts its stages by itself")
	}
	stage, dir, name := args[0], site.Dir(args[1]), args[2]
	if stage == stageMachine {
		return runMachine(ctx, name)
	}
	plan, err := dir.Plan()
	if err != nil {
		return err
	}
	switch stage {
	case stageKeeper:
		return keep(ctx, plan)
	case stageEnterHub:
		return enterHub(plan)
	case stageHub:
		return runHub(ctx, plan)
	case stageVolumes:
		return provideVolumes(ctx, dir, name)
	case stageObjects:
		return storeObjects(dir)
	case stageS3:
		return serveS3(dir)
	case stageProxmox:
		return serveProxmox(ctx, dir)
	case stageBootMachine:
		return bootMachine(plan, name)
	default:
		return fmt.Errorf("there is no stage %q", stage)
	}
}

func stageCommand(dir site.Dir, stage, name string) []string {
	return []string{dir.Program("lab"), Command, stage, string(dir), name}
}

func machineSpec(plan site.Plan, name string) (machine.Spec, error) {
	if node, found := findNode(name); found {
		return machine.NodeSpec(plan, node)
	}
	router, err := findRouter(name)
	return machine.RouterSpec(plan, router), err
}

func findRouter(name string) (site.Router, error) {
	for _, router := range site.Routers() {
		if router.Name == name {
			return router, nil
		}
	}
	return site.Router{}, fmt.Errorf("there is no machine %q", name)
}

func findNode(name string) (site.Node, bool) {
	nodes := site.Nodes()
	if i := slices.IndexFunc(nodes, func(node site.Node) bool { return node.Name() == name }); i >= 0 {
		return nodes[i], true
	}
	return site.Node{}, false
}

// bootMachine is a machine's first process. It becomes an init that reaps orphans.
func bootMachine(plan site.Plan, name string) error {
	runtime.LockOSThread()
	spec, err := machineSpec(plan, name)
	if err != nil {
		return err
	}
	if err := spec.Enter(plan.Dir, plan.Cgroup.Child(name)); err != nil {
		return err
	}
	// The hub closes this once the machine has its NICs.
	if _, err := io.Copy(io.Discard, os.Stdin); err != nil {
		return err
	}
	return syscall.Exec("/usr/bin/catatonit",
		[]string{"catatonit", "--", "lab", Command, stageMachine, "", name}, []string{"PATH=" + machine.SearchPath})
}

func runMachine(ctx context.Context, name string) error {
	if node, found := findNode(name); found {
		return machine.RunNode(ctx, node)
	}
	router, err := findRouter(name)
	if err != nil {
		return err
	}
	return machine.RunRouter(ctx, router)
}
