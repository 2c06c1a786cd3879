package daemon

import (
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/daemontest"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/daemon/pb"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

func TestOriginalDaemonGetsAnApplyOnce(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	b := newBench(t, double.address)
	b.want("the probe", b.probe(), provider.State{Running: true, Original: true})
	b.start(b.attempt("first"))
	b.start(b.attempt("first"))
	b.wantBusy()
	b.await("first", vyos.Running, "")
	b.await("second", vyos.NeverStarted, "")
	newBench(t, double.address).await("first", vyos.Interrupted, "was not sent again")

	b.provider.links.closeIdle(time.Now().Add(2 * maxIdle))
	double.answers <- &pb.ApplyConfigResponse{Success: true}
	b.await("first", vyos.Applied, "")
	b.start(b.attempt("first"))
	b.await("first", vyos.Applied, "")
	requests := double.requests()
	b.want("requests", len(requests), 1)
	b.want("timeout", requests[0].GetTimeoutSeconds(), 60)
	b.want("payload", string(requests[0].GetConfigPayload()), `{"config":"system {\n    host-name a\n}\n","commands":"set a b '$(c)'\n"}`)
}

func TestOriginalFailures(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	for words, answer := range map[string]*pb.ApplyConfigResponse{
		"success=false, exit code 0": {},
		"agent disconnected":         {ErrorMessage: "agent disconnected"},
		"exit code 1":                {Success: true, ExitCode: 1},
		"Set failed":                 {Success: true, Stdout: "Set failed"},
		"Commit failed":              {Success: true, Stderr: "Commit failed"},
	} {
		b := newBench(t, double.address)
		double.answers <- answer
		b.start(b.attempt("first"))
		b.await("first", vyos.Interrupted, words)
	}
}

func TestOriginalRequestThatTimedOutHoldsTheRouter(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	b := newBench(t, double.address)
	b.provider.ledger.queueLife = time.Second
	attempt, began := b.attempt("first"), time.Now()
	attempt.Timeout = time.Second
	b.start(attempt)
	b.await("first", vyos.Interrupted, "DeadlineExceeded")
	if held := time.Since(began); held < 2*time.Second {
		t.Errorf("the router was free after %s, while the request could still run", held)
	}
	b.start(attempt)
	b.want("requests", len(double.requests()), 1)
}

func TestOriginalDaemonLostInMidApply(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	b := newBench(t, double.address)
	b.provider.ledger.queueLife = 0
	b.start(b.attempt("first"))
	daemontest.Await(t, "the request has come", func() bool { return len(double.requests()) == 1 })
	double.stop()
	b.await("first", vyos.Interrupted, "no result came")
}

func TestOriginalRequestThatFoundNoAgentMayBeRepeated(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	b := newBench(t, double.address)
	router := b.open()
	_, err := router.Probe(t.Context())
	daemontest.Must(t, err)
	double.away.Store(true)
	daemontest.Must(t, router.Start(t.Context(), b.attempt("first")))
	daemontest.Await(t, "the request has ended", func() bool { return !b.provider.ledger.busy(b.target.RouterID()) })
	double.away.Store(false)
	b.await("first", vyos.NeverStarted, "")
	double.answers <- &pb.ApplyConfigResponse{Success: true}
	b.start(b.attempt("first"))
	b.await("first", vyos.Applied, "")
}

func TestOriginalIsSentNothingThatItCannotDo(t *testing.T) {
	t.Parallel()
	double := startOriginalDaemon(t)
	b := newBench(t, double.address)
	unsaved, huge := b.attempt("unsaved"), b.attempt("huge")
	unsaved.Save = false
	huge.Change.Commands[0].Words[1] = strings.Repeat("<", 1<<20)
	for want, attempt := range map[string]vyos.Attempt{"save: false": unsaved, "bytes at most": huge} {
		router := b.open()
		for _, err := range []error{router.Start(t.Context(), attempt), router.(provider.Limited).Refuse(attempt)} {
			if err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("want a refusal with %q, got %v", want, err)
			}
		}
	}
	b.want("requests", len(double.requests()), 0)
}

func TestLedgerForgetsOnlyWhatHasEnded(t *testing.T) {
	book := newLedger()
	for i := range 3 * keptEntries {
		if due, _ := book.begin("router", vyos.AttemptID(strconv.Itoa(i))); due != (i == 0) {
			t.Fatalf("attempt %d: due is %v", i, due)
		}
	}
	if result, _ := book.result("router", "0"); result.State != vyos.Running || len(book.entries["router"]) != keptEntries {
		t.Errorf("the first is %+v, of %d", result, len(book.entries["router"]))
	}
}
