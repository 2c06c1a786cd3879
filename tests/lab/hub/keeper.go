package hub

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const (
	hubCgroup = "hub"
	// firstListener is the descriptor of the first of the loopback listeners, one per cluster, that each stage inherits.
	firstListener = 3

	namespaces = syscall.CLONE_NEWNS | syscall.CLONE_NEWPID | syscall.CLONE_NEWNET | syscall.CLONE_NEWUTS | syscall.CLONE_NEWIPC
)

// Start starts a lab whose plan is saved, and leaves it running. listeners are loopback sockets, one for each cluster.
func Start(plan site.Plan, listeners []*os.File) error {
	hub := plan.Cgroup.Child(hubCgroup)
	if err := errors.Join(plan.Cgroup.Create(), plan.Cgroup.Delegate(), hub.Create()); err != nil {
		return fmt.Errorf("making the lab's cgroup: %w", err)
	}
	output, err := machine.OpenLog(plan.Dir.Logs("lab.log"))
	if err != nil {
		return err
	}
	defer output.Close()
	keeper := newStage(context.Background(), plan.Dir, stageKeeper, "", output)
	keeper.ExtraFiles = listeners
	keeper.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	if err := keeper.Start(); err != nil {
		return err
	}
	go keeper.Wait() //nolint:errcheck // only reaps a keeper that ends early, whose log says why
	return nil
}

// PID returns the ID of the hub's first process, if the lab is running.
func PID(dir site.Dir) (int, bool) {
	plan, planErr := dir.Plan()
	pid, pidErr := ReadPID(dir.HubPID())
	return pid, planErr == nil && pidErr == nil && plan.Cgroup.Child(hubCgroup).Holds(pid)
}

// ReadPID reads a file that holds a process ID.
func ReadPID(path string) (int, error) {
	text, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	return strconv.Atoi(strings.TrimSpace(string(text)))
}

// keep runs the hub, and removes all but the logs once it ends. It also ends a lab whose folder has been deleted.
func keep(ctx context.Context, plan site.Plan) error {
	unlock, err := (&toolbox.Box{Log: os.Stderr}).Lock(ctx, plan.Dir.KeeperLock())
	if err != nil {
		return err
	}
	defer unlock()

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	go func() {
		defer cancel()
		for _, err := os.Stat(plan.Dir.PlanFile()); !errors.Is(err, fs.ErrNotExist); _, err = os.Stat(plan.Dir.PlanFile()) {
			time.Sleep(time.Second)
		}
	}()

	hub := newStage(ctx, plan.Dir, stageEnterHub, "", os.Stderr)
	hub.ExtraFiles = inheritedListeners()
	hub.SysProcAttr = &syscall.SysProcAttr{Cloneflags: namespaces}
	if err = hub.Start(); err == nil {
		if err := writePID(plan.Dir.HubPID(), hub); err != nil {
			log.Print(err)
			cancel()
		}
		err = hub.Wait()
	}
	log.Printf("the lab ended: %v", err)
	return Clear(context.WithoutCancel(ctx), plan)
}

// Clear ends a lab's processes, and with them its mounts and namespaces, and removes its cgroups and state.
func Clear(ctx context.Context, plan site.Plan) error {
	if err := plan.Cgroup.Destroy(ctx); err != nil {
		return err
	}
	errs := os.RemoveAll(plan.Dir.State())
	for _, cluster := range site.Clusters() {
		errs = errors.Join(errs, os.RemoveAll(plan.Dir.Kubeconfig(cluster)))
	}
	return errs
}

func newStage(ctx context.Context, dir site.Dir, stage, name string, output *os.File) *exec.Cmd {
	command := stageCommand(dir, stage, name)
	cmd := exec.CommandContext(ctx, command[0], command[1:]...)
	cmd.Dir, cmd.Env = "/", []string{"HOME=" + dir.State()}
	cmd.Stdout, cmd.Stderr = output, output
	return cmd
}

func writePID(path string, started *exec.Cmd) error {
	return site.WriteFile(path, []byte(strconv.Itoa(started.Process.Pid)), 0o644)
}

func inheritedListeners() []*os.File {
	var files []*os.File
	for i, cluster := range site.Clusters() {
		files = append(files, os.NewFile(uintptr(firstListener+i), cluster.Name))
	}
	return files
}
