package lab

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/vishvananda/netlink"
	"github.com/vishvananda/netlink/nl"
	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/cgroup"
	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const (
	gibibyte       = 1 << 30
	leastMemory    = 7 * gibibyte / 2 // what the kernel leaves of 4 GiB
	leastFreeDisk  = 5 * gibibyte
	leastInotifies = 128
)

func requireRoot() error {
	if os.Geteuid() != 0 {
		return errors.New(`the lab makes namespaces, mounts and cgroups, which needs root: run the command under 'sudo env "PATH=$PATH"'`)
	}
	return nil
}

// checkPrerequisites names everything that the machine lacks, before anything is fetched or built.
func (l *Lab) checkPrerequisites() error {
	_, cgroupErr := l.locateCgroup()
	err := errors.Join(cgroupErr, checkPrograms(), checkMemory(), checkDisk(l.Checkout), checkDisk(l.tools.Cache),
		checkInotify(), l.checkKernel())
	if err != nil {
		return fmt.Errorf("this machine cannot run the lab:\n- %s", strings.ReplaceAll(err.Error(), "\n", "\n- "))
	}
	return nil
}

func (l *Lab) locateCgroup() (cgroup.Group, error) {
	return cgroup.Locate("switchyard-lab-" + toolbox.Digest(l.Checkout))
}

func checkPrograms() error {
	var errs error
	for _, program := range []string{"go", "apt-get", "dpkg-deb"} {
		if _, err := exec.LookPath(program); err != nil {
			errs = errors.Join(errs, fmt.Errorf("%s is not on PATH", program))
		}
	}
	return errs
}

func checkMemory() error {
	var info unix.Sysinfo_t
	if err := unix.Sysinfo(&info); err != nil {
		return err
	}
	if total := info.Totalram * uint64(info.Unit); total < leastMemory {
		return fmt.Errorf("it has %d MiB of memory, and needs %d", total>>20, leastMemory>>20)
	}
	return nil
}

func checkDisk(dir string) error {
	var disk unix.Statfs_t
	switch err := unix.Statfs(dir, &disk); {
	case errors.Is(err, os.ErrNotExist):
		return checkDisk(filepath.Dir(dir))
	case err != nil:
		return fmt.Errorf("%s: %w", dir, err)
	}
	if free := disk.Bavail * uint64(disk.Bsize); free < leastFreeDisk {
		return fmt.Errorf("%s has %d MiB free, and needs %d", dir, free>>20, leastFreeDisk>>20)
	}
	return nil
}

func checkInotify() error {
	text, err := os.ReadFile("/proc/sys/fs/inotify/max_user_instances")
	if err != nil {
		return fmt.Errorf("the kernel lacks inotify: %w", err)
	}
	if limit, err := strconv.Atoi(strings.TrimSpace(string(text))); err != nil || limit < leastInotifies {
		return fmt.Errorf("the sysctl fs.inotify.max_user_instances must be at least %d", leastInotifies)
	}
	return nil
}

// checkKernel tries, in namespaces that end with the check, what the lab will ask of the kernel.
func (l *Lab) checkKernel() error {
	scratch, err := os.MkdirTemp(l.Checkout, ".lab-check-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	return machine.OnOwnThread(func() error {
		if err := unix.Unshare(unix.CLONE_NEWNS | unix.CLONE_NEWNET | unix.CLONE_NEWCGROUP); err != nil {
			return fmt.Errorf("root may not make namespaces here, as in an unprivileged container: %w", err)
		}
		if err := unix.Mount("", "/", "", unix.MS_REC|unix.MS_PRIVATE, ""); err != nil {
			return fmt.Errorf("root may not mount here: %w", err)
		}
		return errors.Join(checkOverlay(scratch), checkTun(scratch), checkLink("bridge"), checkLink("veth"), checkNftables())
	})
}

func checkOverlay(scratch string) error {
	base, target := filepath.Join(scratch, "base"), filepath.Join(scratch, "root")
	if err := errors.Join(os.Mkdir(base, 0o755), machine.MountOverlay(base, scratch, target)); err != nil {
		return fmt.Errorf("the checkout must be on a file system that can hold an overlay, such as ext4 or xfs: %w", err)
	}
	return unix.Unmount(target, 0)
}

func checkTun(scratch string) error {
	// The checkout's own file system may forbid devices.
	if err := unix.Mount("tmpfs", scratch, "tmpfs", 0, ""); err != nil {
		return fmt.Errorf("the kernel lacks tmpfs: %w", err)
	}
	defer unix.Unmount(scratch, unix.MNT_DETACH) //nolint:errcheck // it goes with the namespace anyway
	device := filepath.Join(scratch, "tun")
	if err := unix.Mknod(device, unix.S_IFCHR|0o600, int(unix.Mkdev(10, 200))); err != nil {
		return fmt.Errorf("root may not make devices here: %w", err)
	}
	file, err := os.OpenFile(device, os.O_RDWR, 0)
	if err != nil {
		return fmt.Errorf("the kernel lacks tun devices, which Open vSwitch needs: %w", err)
	}
	return file.Close()
}

func checkLink(kind string) error {
	link := &netlink.GenericLink{LinkAttrs: netlink.NewLinkAttrs(), LinkType: kind}
	link.Name = "check-" + kind
	if err := netlink.LinkAdd(link); err != nil {
		return fmt.Errorf("the kernel lacks %s devices: %w", kind, err)
	}
	return nil
}

func checkNftables() error {
	request := nl.NewNetlinkRequest(unix.NFNL_SUBSYS_NFTABLES<<8|unix.NFT_MSG_GETGEN, 0)
	request.AddData(&nl.Nfgenmsg{})
	if _, err := request.Execute(unix.NETLINK_NETFILTER, 0); err != nil {
		return fmt.Errorf("the kernel lacks nftables, which kube-proxy needs: %w", err)
	}
	return nil
}
