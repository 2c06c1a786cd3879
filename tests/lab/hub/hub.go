package hub

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// A machine that ends this often in a row, each time this soon, ends the lab.
const (
	maxFailedBoots = 5
	shortestLife   = 5 * time.Second
)

// enterHub is the hub's first process. It becomes an init that reaps orphans.
func enterHub(plan site.Plan) error {
	if err := plan.Cgroup.Child(hubCgroup).Join(); err != nil {
		return err
	}
	// No mount may be made before this has succeeded, or it would show on the machine.
	if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, ""); err != nil {
		return fmt.Errorf("detaching the hub's mounts: %w", err)
	}
	if err := unix.Mount("proc", "/proc", "proc", 0, ""); err != nil {
		return fmt.Errorf("mounting /proc: %w", err)
	}
	syscall.Umask(0o022)
	return syscall.Exec(filepath.Join(plan.NodeRoot, "usr/bin/catatonit"),
		append([]string{"catatonit", "--"}, stageCommand(plan.Dir, stageHub, "")...), os.Environ())
}

func runHub(ctx context.Context, plan site.Plan) error {
	for i, file := range inheritedListeners() {
		if err := forward(ctx, file, site.Clusters()[i].APIAddress()); err != nil {
			return err
		}
	}
	if err := errors.Join(buildNetwork(), shareDisks(plan.Dir)); err != nil {
		return err
	}
	for _, cluster := range site.Clusters() {
		daemons, err := controlPlane(plan.Dir, cluster)
		if err != nil {
			return err
		}
		for _, daemon := range daemons {
			go daemon.Keep(ctx)
		}
	}
	for _, stage := range []string{stageObjects, stageS3, stageProxmox} {
		go machine.Daemon{Log: plan.Dir.Logs(stage + ".log"), Command: stageCommand(plan.Dir, stage, "")}.Keep(ctx)
	}
	redis, err := redisServer(plan)
	if err != nil {
		return err
	}
	go redis.Keep(ctx)
	broken := make(chan error)
	for _, name := range site.Machines() {
		go func() { broken <- keepPowered(ctx, plan, name) }()
	}
	return <-broken
}

// keepPowered boots a machine again whenever it ends. It returns only for one that cannot boot.
func keepPowered(ctx context.Context, plan site.Plan, name string) error {
	path := plan.Dir.Logs(name + ".log")
	output, err := machine.OpenLog(path)
	if err != nil {
		return err
	}
	defer output.Close()
	for failures := 0; failures < maxFailedBoots && ctx.Err() == nil; failures++ {
		started := time.Now()
		err = powerOn(ctx, plan, name, output)
		log.Printf("%s ended: %v", name, err)
		if time.Since(started) > shortestLife {
			failures = 0
		}
	}
	said, _ := os.ReadFile(path) // without a log there is nothing to add
	return fmt.Errorf("%s does not boot: %w\n%s", name, err, toolbox.Tail(string(said), 3))
}

// powerOn runs a machine until its first process ends. Killing that process is thus a reboot.
func powerOn(ctx context.Context, plan site.Plan, name string, output *os.File) error {
	spec, err := machineSpec(plan, name)
	if err != nil {
		return err
	}
	group := plan.Cgroup.Child(name)
	if err := errors.Join(group.Destroy(ctx), group.Create()); err != nil {
		return err
	}

	ctx, powerOff := context.WithCancel(ctx)
	defer powerOff()
	boot := newStage(ctx, plan.Dir, stageBootMachine, name, output)
	boot.SysProcAttr = &syscall.SysProcAttr{Cloneflags: namespaces}
	wired, err := boot.StdinPipe()
	if err != nil {
		return err
	}
	if err := boot.Start(); err != nil {
		return err
	}
	err = wire(spec, boot.Process.Pid)
	if err = errors.Join(err, writePID(plan.Dir.MachinePID(name), boot)); err != nil {
		powerOff()
	}
	return errors.Join(err, wired.Close(), boot.Wait(), os.RemoveAll(plan.Dir.MachinePID(name)))
}
