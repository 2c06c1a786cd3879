package hub

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// shareDisks lets each node see the disks that the hub mounts for it. A disk is a tmpfs: unlike a loop device it ends
// with the hub, and being the hub's it outlasts a reboot of its node.
func shareDisks(dir site.Dir) error {
	for _, cluster := range site.Clusters() {
		for _, node := range cluster.Nodes() {
			folder := dir.Volumes(node.Name())
			err := errors.Join(os.MkdirAll(folder, 0o755), unix.Mount(folder, folder, "", unix.MS_BIND, ""), unix.Mount("", folder, "", unix.MS_SHARED, ""))
			if err != nil {
				return fmt.Errorf("sharing the volumes of %s: %w", node.Name(), err)
			}
		}
	}
	return nil
}

// mountDisk keeps a disk that is there already.
func mountDisk(folder string, bytes int64) error {
	if isDisk(folder) {
		return nil
	}
	return errors.Join(os.MkdirAll(folder, 0o755), unix.Mount("volume", folder, "tmpfs", 0, fmt.Sprintf("mode=755,size=%d", bytes)))
}

func resizeDisk(folder string, bytes int64) error {
	return unix.Mount("", folder, "", unix.MS_REMOUNT, fmt.Sprintf("size=%d", bytes))
}

func removeDisk(folder string) error {
	if isDisk(folder) {
		if err := unix.Unmount(folder, unix.MNT_DETACH); err != nil {
			return err
		}
	}
	return os.RemoveAll(folder)
}

func isDisk(folder string) bool {
	var own, parent unix.Stat_t
	return unix.Stat(folder, &own) == nil && unix.Stat(filepath.Dir(folder), &parent) == nil && own.Dev != parent.Dev
}
