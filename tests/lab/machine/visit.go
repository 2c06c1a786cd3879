package machine

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sys/unix"
)

// Visit calls do on a thread that has joined the namespaces of the process whose /proc folder is given. Paths that
// do opens, and commands that it starts, are the machine's.
func Visit(process string, do func() error) error {
	return OnOwnThread(func() error {
		// The mount namespace comes last, since it hides the others' files.
		for _, name := range []string{"cgroup", "ipc", "uts", "net", "pid", "mnt"} {
			namespace, err := os.Open(filepath.Join(process, "ns", name))
			if err != nil {
				return err
			}
			err = unix.Setns(int(namespace.Fd()), 0)
			_ = namespace.Close()
			if err != nil {
				return fmt.Errorf("joining the %s namespace: %w", name, err)
			}
		}
		return do()
	})
}

// Kill ends the process whose /proc folder is given, which may be that of a PID namespace below the caller's.
func Kill(process string) error {
	folder, err := os.Open(process)
	if err != nil {
		return err
	}
	defer folder.Close()
	return unix.PidfdSendSignal(int(folder.Fd()), unix.SIGKILL, nil, 0)
}

// OnOwnThread calls do on a thread that may change its namespaces and root, since it ends with the call.
func OnOwnThread(do func() error) error {
	result := make(chan error)
	go func() {
		runtime.LockOSThread()
		if unix.Gettid() == unix.Getpid() {
			// The main thread cannot end, and speaks for the process in /proc. Hold it while another does the work.
			defer runtime.UnlockOSThread()
			result <- OnOwnThread(do)
			return
		}
		if err := unix.Unshare(unix.CLONE_FS); err != nil {
			result <- err
			return
		}
		result <- do()
	}()
	return <-result
}
