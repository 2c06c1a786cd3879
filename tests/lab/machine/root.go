// Package machine makes the lab's nodes and routers: sets of namespaces around a Debian root file system.
package machine

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/cgroup"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// SearchPath is the PATH inside a machine.
const SearchPath = "/usr/local/bin:/usr/sbin:/usr/bin"

// Marker is a file that exists only inside a machine.
const Marker = "/run/lab-machine"

// Spec describes a machine.
type Spec struct {
	Name string
	// Base is the root file system. What the machine changes goes to its own folder, and survives a reboot.
	Base string
	// Binds maps folders of the machine to folders of the lab.
	Binds map[string]string
	// Files are written at each boot.
	Files map[string]string
	// Kernel maps files below /proc to what the machine reads there. It can write them and change nothing.
	Kernel map[string]string
	// NICs names the bridge of eth0, eth1 and so on.
	NICs []string
	// ShowCgroups gives the machine a cgroup tree of its own.
	ShowCgroups bool
}

// devices are all that a machine, and so a privileged pod, finds in /dev.
var devices = map[string][2]uint32{
	"null": {1, 3}, "zero": {1, 5}, "full": {1, 7}, "random": {1, 8}, "urandom": {1, 9}, "kmsg": {1, 11},
	"tty": {5, 0}, "net/tun": {10, 200},
}

// Enter turns the calling thread's new namespaces into the machine. The thread must be locked, and should exec next.
func (s Spec) Enter(dir site.Dir, group cgroup.Group) error {
	root := dir.Machine(s.Name, "root")
	steps := []func() error{
		group.Join,
		func() error { return unix.Sethostname([]byte(s.Name)) },
		// The volumes that the hub mounts later must reach the machine, and nothing may go the other way.
		func() error { return unix.Mount("", "/", "", unix.MS_REC|unix.MS_SLAVE, "") },
		func() error { return s.mountRoot(dir, root) },
		func() error { return makeDevices(filepath.Join(root, "dev")) },
		func() error { return s.furnish(dir, root) },
	}
	if s.ShowCgroups {
		steps = append(steps, func() error { return group.Confine(root) })
	}
	for _, step := range append(steps, func() error { return pivot(root) }) {
		if err := step(); err != nil {
			return fmt.Errorf("booting %s: %w", s.Name, err)
		}
	}
	return nil
}

func (s Spec) mountRoot(dir site.Dir, root string) error {
	if err := MountOverlay(s.Base, dir.Machine(s.Name), root); err != nil {
		return err
	}
	for _, m := range []struct{ path, filesystem, options string }{
		{"proc", "proc", ""},
		{"sys", "sysfs", ""},
		{"run", "tmpfs", "mode=755"},
		{"tmp", "tmpfs", "mode=1777"},
		{"dev", "tmpfs", "mode=755"},
		{"dev/shm", "tmpfs", "mode=1777"},
		{"dev/pts", "devpts", "newinstance,ptmxmode=0666"},
	} {
		if err := mount(m.filesystem, filepath.Join(root, m.path), m.filesystem, 0, m.options); err != nil {
			return err
		}
	}
	return nil
}

// MountOverlay mounts base at target, and keeps what is changed in the folder changes.
func MountOverlay(base, changes, target string) error {
	upper, work := filepath.Join(changes, "upper"), filepath.Join(changes, "work")
	if err := errors.Join(os.MkdirAll(upper, 0o755), os.MkdirAll(work, 0o755)); err != nil {
		return err
	}
	escape := strings.NewReplacer(`\`, `\\`, ",", `\,`, ":", `\:`).Replace
	return mount("overlay", target, "overlay", 0, "lowerdir="+escape(base)+",upperdir="+escape(upper)+",workdir="+escape(work))
}

func makeDevices(dev string) error {
	errs := os.Mkdir(filepath.Join(dev, "net"), 0o755)
	for name, number := range devices {
		path := filepath.Join(dev, name)
		errs = errors.Join(errs, unix.Mknod(path, unix.S_IFCHR, int(unix.Mkdev(number[0], number[1]))), os.Chmod(path, 0o666))
	}
	for name, target := range map[string]string{
		"fd": "/proc/self/fd", "stdin": "fd/0", "stdout": "fd/1", "stderr": "fd/2", "ptmx": "pts/ptmx",
	} {
		errs = errors.Join(errs, os.Symlink(target, filepath.Join(dev, name)))
	}
	return errs
}

func (s Spec) furnish(dir site.Dir, root string) error {
	programs := filepath.Join(root, "usr/local/bin")
	errs := errors.Join(
		mount(dir.Program(""), programs, "", unix.MS_BIND, ""),
		// Some are hard links into the cache.
		mount("", programs, "", unix.MS_BIND|unix.MS_REMOUNT|unix.MS_RDONLY, ""),
		site.WriteFile(filepath.Join(root, Marker), []byte(s.Name+"\n"), 0o644),
		site.WriteFile(filepath.Join(root, "etc/hosts"), []byte("127.0.0.1 localhost "+s.Name+"\n"), 0o644))
	for inside, outside := range s.Binds {
		errs = errors.Join(errs, os.MkdirAll(outside, 0o755), mount(outside, filepath.Join(root, inside), "", unix.MS_BIND|unix.MS_REC, ""))
	}
	for path, content := range s.Files {
		errs = errors.Join(errs, site.WriteFile(filepath.Join(root, path), []byte(content), 0o644))
	}
	for path, content := range s.Kernel {
		standIn := filepath.Join(root, "run/kernel", path)
		errs = errors.Join(errs, site.WriteFile(standIn, []byte(content+"\n"), 0o644))
		if err := unix.Mount(standIn, filepath.Join(root, "proc", path), "", unix.MS_BIND, ""); err != nil {
			errs = errors.Join(errs, fmt.Errorf("covering /proc/%s: %w", path, err))
		}
	}
	return errs
}

func pivot(root string) error {
	if err := errors.Join(unix.Chdir(root), unix.PivotRoot(".", ".")); err != nil {
		return fmt.Errorf("changing the root: %w", err)
	}
	// Pods need shared mounts for propagation. These have no peer outside the machine.
	return errors.Join(unix.Unmount(".", unix.MNT_DETACH), unix.Chdir("/"), unix.Mount("", "/", "", unix.MS_REC|unix.MS_SHARED, ""))
}

func mount(source, target, filesystem string, flags uintptr, options string) error {
	if err := errors.Join(os.MkdirAll(target, 0o755), unix.Mount(source, target, filesystem, flags, options)); err != nil {
		return fmt.Errorf("mounting %s: %w", target, err)
	}
	return nil
}
