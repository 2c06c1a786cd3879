package vyos

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

const diskBlock = 4096

func savedForm(config *tree.Node) string { return config.Saved() + "\n\n" + footer }

// save overwrites the file in place, as the router does.
func (r *router) save(args []string) error {
	if len(args) > 1 || len(args) == 1 && strings.HasPrefix(args[0], "-") {
		return r.notModelled(nil)
	}
	file := r.path(configDirAlias + "/config.boot")
	if len(args) == 1 {
		file = args[0]
	}
	running, err := r.running()
	if err != nil {
		return err
	}
	content := savedForm(running)
	if !r.exists(bootStatusFile) {
		content = "\n" + footer
	}
	var errno syscall.Errno
	if err := r.writeToDisk(file, content); !errors.As(err, &errno) {
		return err
	}
	r.complainf("%s", traceback(errno, file))
	return exitFailed
}

func (r *router) writeToDisk(file, content string) error {
	if r.onConfigDisk(file) {
		if r.suffers(FaultDiskReadOnly) {
			return syscall.EROFS
		}
		if room := allocated(file); r.suffers(FaultDiskFull) && room < len(content) {
			return errors.Join(syscall.ENOSPC, os.WriteFile(file, []byte(content[:room]), 0o664))
		}
	}
	return os.WriteFile(file, []byte(content), 0o664)
}

func (r *router) onConfigDisk(file string) bool {
	file, err := filepath.Abs(file)
	return err == nil && (strings.HasPrefix(file, r.path(configDir)+"/") || strings.HasPrefix(file, r.path(configDirAlias)+"/"))
}

// allocated is the room that a file has on a full disk: the blocks it already owns.
func allocated(file string) int {
	info, err := os.Stat(file)
	if err != nil {
		return 0
	}
	return (int(info.Size()) + diskBlock - 1) / diskBlock * diskBlock
}

func traceback(errno syscall.Errno, file string) string {
	const heading = "Traceback (most recent call last):\n"
	text := errno.Error()
	reason := fmt.Sprintf("[Errno %d] %s%s", int(errno), strings.ToUpper(text[:1]), text[1:])
	switch errno {
	case syscall.ENOSPC:
		return fmt.Sprintf("OSError: %[1]s\n\nDuring handling of the above exception, another exception occurred:\n\n"+
			heading+"OSError: %[1]s\n", reason)
	case syscall.ENOENT:
		return fmt.Sprintf(heading+"FileNotFoundError: %s: '%s'\n", reason, file)
	default:
		return fmt.Sprintf(heading+"OSError: %s: '%s'\n", reason, file)
	}
}
