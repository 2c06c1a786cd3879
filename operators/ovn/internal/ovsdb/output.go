package ovsdb

import "sync"

// maxOutput is far more than any answer needs, and bounds what a pod can make the operator hold.
const maxOutput = 64 << 10

// output keeps the start of a stream. It is locked because the stream's writer outlives a call that times out.
type output struct {
	mu   sync.Mutex
	kept []byte
}

func (o *output) Write(data []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.kept = append(o.kept, data[:min(len(data), maxOutput-len(o.kept))]...)
	return len(data), nil
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return string(o.kept)
}
