package daemon

import (
	"slices"
	"sync"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// keptEntries is how many attempts of one router the ledger remembers.
const keptEntries = 16

// ledger remembers, for as long as the operator runs, what it has sent to original agents.
type ledger struct {
	queueLife time.Duration

	mu sync.Mutex
	// entries are by RouterID, oldest first.
	entries map[string][]*entry
}

type entry struct {
	id     vyos.AttemptID
	result vyos.Result
}

func newLedger() *ledger { return &ledger{queueLife: queueLife, entries: map[string][]*entry{}} }

// begin reports whether the attempt is to be sent now. One that must wait is noted, so that it is known not to have been.
func (l *ledger) begin(router string, id vyos.AttemptID) (bool, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	attempt := l.find(router, id)
	if attempt == nil {
		attempt = &entry{id: id}
		l.entries[router] = append(l.entries[router], attempt)
		if all := l.entries[router]; len(all) > keptEntries {
			oldest := slices.IndexFunc(all, func(e *entry) bool { return !running(e) })
			l.entries[router] = slices.Delete(all, oldest, oldest+1)
		}
	}
	switch {
	case attempt.result.State != vyos.NeverStarted:
		return false, nil
	case slices.ContainsFunc(l.entries[router], running):
		return false, provider.ErrBusy
	default:
		attempt.result.State = vyos.Running
		return true, nil
	}
}

func (l *ledger) end(router string, id vyos.AttemptID, result vyos.Result) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.find(router, id).result = result
}

func (l *ledger) result(router string, id vyos.AttemptID) (vyos.Result, bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if attempt := l.find(router, id); attempt != nil {
		return attempt.result, true
	}
	return vyos.Result{}, false
}

func (l *ledger) busy(router string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.ContainsFunc(l.entries[router], running)
}

func (l *ledger) find(router string, id vyos.AttemptID) *entry {
	for _, attempt := range l.entries[router] {
		if attempt.id == id {
			return attempt
		}
	}
	return nil
}

func running(e *entry) bool { return e.result.State == vyos.Running }
