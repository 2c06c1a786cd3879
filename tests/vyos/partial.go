package vyos

import (
	"errors"
	"io"
	"os"
	"syscall"

	"github.com/switchyard-operators/switchyard/tests/vyos/tree"
)

// markCommit tells readers which session commits, until the file is closed or the process ends. They cannot ask the
// commit lock: to open it is to look like a commit.
func (r *router) markCommit() (io.Closer, error) {
	mark, err := os.OpenFile(r.path(committerFile), os.O_WRONLY|os.O_CREATE|os.O_TRUNC, 0o664)
	if err != nil {
		return nil, err
	}
	session, _ := sessionFile()
	_, err = mark.WriteString(session)
	return mark, errors.Join(err, syscall.FcntlFlock(mark.Fd(), syscall.F_SETLK, &syscall.Flock_t{Type: syscall.F_WRLCK}))
}

func (r *router) anotherSessionCommits() bool {
	mark, err := os.Open(r.path(committerFile))
	if err != nil {
		return false
	}
	defer func() { _ = mark.Close() }()
	lock := syscall.Flock_t{Type: syscall.F_RDLCK}
	if syscall.FcntlFlock(mark.Fd(), syscall.F_GETLK, &lock) != nil || lock.Type == syscall.F_UNLCK {
		return false
	}
	committer, _ := io.ReadAll(mark)
	session, _ := sessionFile()
	return string(committer) != session
}

// active is the running configuration as a reader finds it. A real commit empties that tree and refills it.
func (r *router) active() (*tree.Node, error) {
	config, err := r.running()
	if err == nil && r.suffers(FaultPartialReads) && r.anotherSessionCommits() {
		config.Children = config.Children[:min(1, len(config.Children))]
	}
	return config, err
}
