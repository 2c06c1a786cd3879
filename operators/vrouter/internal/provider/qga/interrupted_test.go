package qga_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"testing"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/provider/qga"
	"github.com/switchyard-operators/switchyard/operators/vrouter/internal/vyos"
)

// An operator may end after any request to the agent, whose reply is then lost. The next one starts the attempt again.
func TestAttemptRunsOnceWhereverItsStartIsCutOff(t *testing.T) {
	const lines = 3000
	first := attempt("first", lines)
	calls, err := first.StartCalls()
	testenv.Must(t, err)
	for last := range 2 * len(calls) {
		t.Run(fmt.Sprint("after request ", last), func(t *testing.T) {
			g, next := newGuest(t)
			g.write("verdict", "0")
			if g.endingAfter(last).Start(t.Context(), first) == nil {
				t.Fatal("the start was not cut off")
			}
			testenv.Must(t, next.Start(t.Context(), first))
			g.await(next, first.ID, vyos.Applied)
			applied, err := os.ReadFile(g.dir + "/applied")
			if got := bytes.Count(applied, []byte("\n")); err != nil || got != lines {
				t.Errorf("%d lines were applied, want %d; error %v", got, lines, err)
			}
		})
	}
}

// endingAfter is a router as an operator sees it that gets only so many replies.
func (g *guest) endingAfter(replies int) qga.Router {
	return qga.Router{Agent: qga.Channel(func(ctx context.Context, request []byte) ([]byte, error) {
		reply, err := g.serve(ctx, request)
		if replies--; replies < 0 {
			return nil, errors.New("the operator has ended")
		}
		return reply, err
	})}
}

func TestAnUploadThatOutlastsEveryPassArrives(t *testing.T) {
	const lines = 10000
	g, router := newGuest(t)
	g.write("verdict", "0")
	large := attempt("large", lines)
	calls, err := large.StartCalls()
	testenv.Must(t, err)
	// A pass has time for the question and one more call. The first one's part is cut short.
	_ = g.endingAfter(4).Start(t.Context(), large)
	testenv.Must(t, os.Truncate(g.dir+"/state/uploads/large/1", 100))
	for pass := 1; g.endingAfter(4).Start(t.Context(), large) != nil; pass++ {
		if pass > len(calls) {
			t.Fatalf("%d passes did not make %d calls", pass, len(calls))
		}
	}
	g.await(router, large.ID, vyos.Applied)
	applied, err := os.ReadFile(g.dir + "/applied")
	if got := bytes.Count(applied, []byte("\n")); err != nil || got != lines {
		t.Errorf("%d lines were applied, want %d; error %v", got, lines, err)
	}
}
