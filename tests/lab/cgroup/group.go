package cgroup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const destroyTimeout = time.Minute

// Create makes the group, whose parent must exist and, on cgroup v2, hold no process.
func (g Group) Create() error {
	for _, h := range g {
		if err := os.Mkdir(h.Dir, 0o755); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
		if !slices.Contains(strings.Split(h.Controllers, ","), "cpuset") {
			continue
		}
		// A new cpuset is empty and refuses tasks.
		for _, name := range []string{"cpuset.cpus", "cpuset.mems"} {
			inherited, err := os.ReadFile(filepath.Join(filepath.Dir(h.Dir), name))
			if err := errors.Join(err, os.WriteFile(filepath.Join(h.Dir, name), inherited, 0)); err != nil {
				return err
			}
		}
	}
	return nil
}

// Delegate hands the group's controllers on to its children. cgroup v1 does that by itself.
func (g Group) Delegate() error {
	if !g.unified() {
		return nil
	}
	available, err := os.ReadFile(filepath.Join(g[0].Dir, "cgroup.controllers"))
	if err != nil {
		return err
	}
	enable := "+" + strings.Join(strings.Fields(string(available)), " +")
	return os.WriteFile(filepath.Join(g[0].Dir, "cgroup.subtree_control"), []byte(enable), 0)
}

// Join moves the calling process into the group.
func (g Group) Join() error {
	for _, h := range g {
		if err := os.WriteFile(filepath.Join(h.Dir, "cgroup.procs"), []byte("0"), 0); err != nil {
			return err
		}
	}
	return nil
}

// Holds reports whether the process is in this very group.
func (g Group) Holds(pid int) bool {
	return len(g) > 0 && slices.Contains(members(g[0].Dir), pid)
}

// Confine makes the group the top of the cgroup tree that the calling thread sees, and mounts that tree below root.
// The caller must be in the group and locked to its thread.
func (g Group) Confine(root string) error {
	if err := unix.Unshare(unix.CLONE_NEWCGROUP); err != nil {
		return fmt.Errorf("making a cgroup namespace: %w", err)
	}
	if !g.unified() {
		if err := unix.Mount("tmpfs", filepath.Join(root, mountRoot), "tmpfs", 0, "mode=755"); err != nil {
			return fmt.Errorf("mounting %s: %w", mountRoot, err)
		}
	}
	inside := slices.Clone(g)
	for i, h := range g {
		filesystem, options := "cgroup", h.Controllers
		switch {
		case options == "":
			filesystem = "cgroup2"
		case strings.HasPrefix(options, "name="):
			options = "none," + options
		}
		inside[i].Dir = filepath.Join(root, h.MountPoint)
		if err := errors.Join(os.MkdirAll(inside[i].Dir, 0o755), unix.Mount(filesystem, inside[i].Dir, filesystem, 0, options)); err != nil {
			return fmt.Errorf("mounting %s: %w", h.MountPoint, err)
		}
	}
	if !g.unified() {
		return nil
	}
	// The kubelet makes its groups at the top, which on cgroup v2 must then hold no process.
	system := inside.Child("system")
	return errors.Join(system.Create(), system.Join(), inside.Delegate())
}

// Destroy kills every process in the group and below it, and removes it. A missing group is no error.
func (g Group) Destroy(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, destroyTimeout)
	defer cancel()
	for {
		var errs error
		for _, h := range g {
			errs = errors.Join(errs, destroyTree(h.Dir))
		}
		if errs == nil {
			return nil
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("removing cgroups: %w", errs)
		case <-time.After(100 * time.Millisecond):
		}
	}
}

func destroyTree(dir string) error {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, pid := range members(dir) {
		_ = unix.Kill(pid, unix.SIGKILL) // it may have ended just now
	}
	// A frozen process does not die.
	_ = os.WriteFile(filepath.Join(dir, "freezer.state"), []byte("THAWED"), 0)
	for _, entry := range entries {
		if entry.IsDir() {
			_ = destroyTree(filepath.Join(dir, entry.Name())) // a child that stays keeps this one too
		}
	}
	if err := unix.Rmdir(dir); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s: %w", dir, err)
	}
	return nil
}

func members(dir string) []int {
	text, _ := os.ReadFile(filepath.Join(dir, "cgroup.procs")) // a missing group has no members
	var pids []int
	for _, word := range strings.Fields(string(text)) {
		// A process of another PID namespace is listed as 0, which kill would take for the caller's own group.
		if pid, err := strconv.Atoi(word); err == nil && pid > 0 {
			pids = append(pids, pid)
		}
	}
	return pids
}
