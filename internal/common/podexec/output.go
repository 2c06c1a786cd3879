package podexec

import "sync"

// Output keeps the start of a stream, which bounds what a pod can make the caller hold. It is locked because the
// stream's writer outlives a call that fails.
type Output struct {
	// Limit is the number of bytes to keep.
	Limit int

	mu   sync.Mutex
	kept []byte
}

func (o *Output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.kept = append(o.kept, data[:min(len(data), o.Limit-len(o.kept))]...)
	return len(data), nil
}

func (o *Output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return string(o.kept)
}
