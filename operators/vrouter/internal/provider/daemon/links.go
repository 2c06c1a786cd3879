package daemon

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"sync"
	"sync/atomic"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
)

const (
	// maxIdle is far longer than a pass, and than the time between the probes of a target.
	maxIdle = 5 * time.Minute
	// presenceTimeout bounds a question that the daemon answers without its agent.
	presenceTimeout = 5 * time.Second
)

type linkKey struct {
	target      string
	fingerprint [sha256.Size]byte
}

// links keeps one connection for each daemon and client certificate. A renewed certificate gets a new one, and the
// old one is closed once it is idle, so no apply is cut short.
type links struct {
	// ctx ends with the operator.
	ctx context.Context
	mu  sync.Mutex
	all map[linkKey]*link
}

func newLinks(ctx context.Context) *links {
	l := &links{ctx: ctx, all: map[linkKey]*link{}}
	go func() {
		for ticks := time.Tick(maxIdle); ; {
			select {
			case <-ctx.Done():
				l.closeIf(func(*link) bool { return true })
				return
			case now := <-ticks:
				l.closeIdle(now)
			}
		}
	}()
	return l
}

func (l *links) get(r route) (*link, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	key := linkKey{r.target, r.fingerprint}
	if l.all[key] == nil {
		conn, err := r.connect()
		if err != nil {
			return nil, fmt.Errorf("connecting to %s: %w", r.name, err)
		}
		l.all[key] = &link{ControlServiceClient: pb.NewControlServiceClient(conn), ctx: l.ctx, name: r.name, conn: conn}
	}
	l.all[key].opened = time.Now()
	return l.all[key], nil
}

func (l *links) closeIdle(now time.Time) {
	l.closeIf(func(link *link) bool { return now.Sub(link.opened) > maxIdle && link.applies.Load() == 0 })
}

func (l *links) closeIf(due func(*link) bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	for key, link := range l.all {
		if due(link) {
			delete(l.all, key)
			go link.conn.Close()
		}
	}
}

// link is the connection to one daemon.
type link struct {
	pb.ControlServiceClient
	ctx  context.Context
	name string
	conn *grpc.ClientConn
	// opened is when a target last asked for the link. The lock of links guards it.
	opened time.Time
	// applies counts the calls that outlive their pass.
	applies atomic.Int32
	// silent is set while the daemon lets questions time out, and trying while one finds out whether it still does.
	silent, trying atomic.Bool
}

// presence asks whether an agent is connected. Only one caller at a time waits for a silent daemon, so that its
// targets cannot take up every worker.
func (l *link) presence(ctx context.Context, agentID string) (*pb.IsConnectedResponse, error) {
	silence := fmt.Errorf("%s does not answer within %s", l.name, presenceTimeout)
	if l.silent.Load() {
		if !l.trying.CompareAndSwap(false, true) {
			return nil, silence
		}
		defer l.trying.Store(false)
	}
	ctx, cancel := context.WithTimeout(ctx, presenceTimeout)
	defer cancel()
	answer, err := l.IsConnected(ctx, &pb.IsConnectedRequest{AgentId: agentID})
	// The daemon gives the same code, sooner, for an agent whose replica is silent. That says nothing of other agents.
	deadline, _ := ctx.Deadline()
	timedOut := status.Code(err) == codes.DeadlineExceeded && time.Until(deadline) < time.Second
	l.silent.Store(timedOut)
	if timedOut {
		return nil, silence
	}
	return answer, l.explain(err)
}

// localPort is in the text of a network error. It differs each time, and would have status written again and again.
var localPort = regexp.MustCompile(`\S+:\d+->`)

// explain words the error of a call, if there is one.
func (l *link) explain(err error) error {
	if err == nil {
		return nil
	}
	fault := status.Convert(err)
	return fmt.Errorf("%s: %s: %.400s", l.name, fault.Code(), localPort.ReplaceAllString(fault.Message(), ""))
}
