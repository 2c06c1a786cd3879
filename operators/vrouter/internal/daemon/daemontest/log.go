package daemontest

import (
	"log/slog"
	"os"
	"strings"
	"sync"
)

// Log collects what a program says. SWITCHYARD_TEST_LOGS=1 also shows it.
type Log struct {
	mu   sync.Mutex
	text strings.Builder
}

func (l *Log) Write(line []byte) (int, error) {
	if os.Getenv("SWITCHYARD_TEST_LOGS") != "" {
		_, _ = os.Stderr.Write(line)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.Write(line)
}

func (l *Log) String() string {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.text.String()
}

func (l *Log) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }
