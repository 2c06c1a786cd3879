package toolbox

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sys/unix"
)

const (
	lockPoll = 50 * time.Millisecond
	// quietPolls pass before a wait is worth a word.
	quietPolls = 60
)

// Lock waits for the lock of a file or folder, which ends with the process at the latest.
func (b *Box) Lock(ctx context.Context, path string) (unlock func(), err error) {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	file, err := os.Open(path)
	if errors.Is(err, os.ErrNotExist) {
		file, err = os.Create(path)
	}
	if err != nil {
		return nil, err
	}
	for polls := 0; ; polls++ {
		err := unix.Flock(int(file.Fd()), unix.LOCK_EX|unix.LOCK_NB)
		switch {
		case err == nil:
			return func() { _ = file.Close() }, nil
		case !errors.Is(err, unix.EWOULDBLOCK), ctx.Err() != nil:
			return nil, errors.Join(ctx.Err(), err, file.Close())
		case polls == quietPolls:
			b.sayf("waiting for another command to finish with %s", path)
		}
		time.Sleep(lockPoll)
	}
}
