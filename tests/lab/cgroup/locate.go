// Package cgroup keeps the lab's processes in control groups of their own, on cgroup v1 and v2.
package cgroup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const mountRoot = "/sys/fs/cgroup"

// required are the controllers without which no kubelet starts.
var required = []string{"cpu", "memory", "pids"}

// Hierarchy is a group's place in one mounted cgroup tree.
type Hierarchy struct {
	// Controllers is as in /proc/self/cgroup: "cpu,cpuacct", "name=systemd", or "" for cgroup v2.
	Controllers string
	MountPoint  string
	Dir         string
}

// Group is one control group, in every hierarchy of the machine.
type Group []Hierarchy

// Locate says where a group of this name goes: as close to the caller's own as it can, so that outer limits hold.
func Locate(name string) (Group, error) { return locate(os.DirFS("/"), name) }

func locate(machine fs.FS, name string) (Group, error) {
	memberships, membershipsErr := readFile(machine, "/proc/self/cgroup")
	mounts, mountsErr := readFile(machine, "/proc/self/mountinfo")
	if err := errors.Join(membershipsErr, mountsErr); err != nil {
		return nil, err
	}
	var own Group
	for line := range strings.Lines(memberships) {
		if fields := strings.SplitN(strings.TrimSpace(line), ":", 3); len(fields) == 3 {
			if hierarchy, mounted := findMount(mounts, fields[1], fields[2]); mounted {
				own = append(own, hierarchy)
			}
		}
	}
	if own.unified() {
		parent, err := delegatingAncestor(machine, own[0].Dir)
		if err != nil {
			return nil, err
		}
		own[0].Dir = parent
		return own.Child(name), nil
	}
	for _, controller := range required {
		if !slices.ContainsFunc(own, func(h Hierarchy) bool { return slices.Contains(strings.Split(h.Controllers, ","), controller) }) {
			return nil, fmt.Errorf("the %s cgroup controller is not mounted under %s", controller, mountRoot)
		}
	}
	return own.Child(name), nil
}

// findMount finds the folder of the cgroup at path, in the hierarchy that has the controllers.
func findMount(mountinfo, controllers, path string) (Hierarchy, bool) {
	for line := range strings.Lines(mountinfo) {
		before, after, _ := strings.Cut(line, " - ")
		mount, filesystem := strings.Fields(before), strings.Fields(after)
		if len(mount) < 5 || len(filesystem) < 3 || !strings.HasPrefix(mount[4], mountRoot) {
			continue
		}
		first, _, _ := strings.Cut(controllers, ",")
		matches := filesystem[0] == "cgroup2" && controllers == "" ||
			filesystem[0] == "cgroup" && slices.Contains(strings.Split(filesystem[2], ","), first)
		if below, err := filepath.Rel(mount[3], path); matches && err == nil && filepath.IsLocal(below) {
			return Hierarchy{Controllers: controllers, MountPoint: mount[4], Dir: filepath.Join(mount[4], below)}, true
		}
	}
	return Hierarchy{}, false
}

// delegatingAncestor finds the nearest cgroup that hands the required controllers to its children. On cgroup v2 one
// that holds processes cannot, so this is seldom the caller's own.
func delegatingAncestor(machine fs.FS, dir string) (string, error) {
	for ; strings.HasPrefix(dir, mountRoot); dir = filepath.Dir(dir) {
		enabled, err := readFile(machine, filepath.Join(dir, "cgroup.subtree_control"))
		if err != nil {
			return "", err
		}
		if !slices.ContainsFunc(required, func(c string) bool { return !slices.Contains(strings.Fields(enabled), c) }) {
			return dir, nil
		}
	}
	return "", fmt.Errorf("no cgroup above this process delegates the controllers %s: run the command under "+
		`"systemd-run --scope -p Delegate=yes", or enable them in %s/cgroup.subtree_control`, strings.Join(required, ", "), mountRoot)
}

func readFile(machine fs.FS, path string) (string, error) {
	content, err := fs.ReadFile(machine, strings.TrimPrefix(path, "/"))
	return string(content), err
}

// Child is the group of that name below this one.
func (g Group) Child(name string) Group {
	child := slices.Clone(g)
	for i := range child {
		child[i].Dir = filepath.Join(child[i].Dir, name)
	}
	return child
}

// unified reports a machine that has cgroup v2 alone.
func (g Group) unified() bool {
	return len(g) == 1 && g[0].Controllers == "" && g[0].MountPoint == mountRoot
}
