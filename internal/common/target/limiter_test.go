package target

import (
	"context"
	"errors"
	"net/http"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"k8s.io/client-go/rest"
)

// slowServer answers after a second.
type slowServer struct{ reads, writes, execs atomic.Int32 }

func (s *slowServer) RoundTrip(request *http.Request) (*http.Response, error) {
	switch {
	case request.URL.Path == "/exec":
		s.execs.Add(1)
	case request.Method == http.MethodGet:
		s.reads.Add(1)
	default:
		s.writes.Add(1)
	}
	time.Sleep(time.Second)
	return &http.Response{StatusCode: http.StatusOK, Body: http.NoBody}, nil
}

func TestLimitHoldsAcrossClients(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		server := &slowServer{}
		config := Limit(&rest.Config{Transport: server}, 3)
		send := func(ctx context.Context, method, path string) error {
			client, err := rest.HTTPClientFor(config)
			if err != nil {
				return err
			}
			request, _ := http.NewRequestWithContext(ctx, method, "http://127.0.0.1"+path, nil)
			response, err := client.Do(request)
			if err != nil {
				return err
			}
			return response.Body.Close()
		}
		var all sync.WaitGroup
		for _, kind := range [][2]string{{http.MethodGet, "/exec"}, {http.MethodPatch, "/"}, {http.MethodGet, "/"}} {
			for range 7 {
				all.Go(func() {
					if err := send(t.Context(), kind[0], kind[1]); err != nil {
						t.Error(err)
					}
				})
			}
			synctest.Wait()
		}
		wantEach := func(want int32) {
			if got := [3]int32{server.reads.Load(), server.writes.Load(), server.execs.Load()}; got != [3]int32{want, want, want} {
				t.Errorf("of reads, writes and execs %v have arrived, want %d of each", got, want)
			}
		}
		wantEach(3)
		impatient, cancel := context.WithTimeout(t.Context(), time.Millisecond)
		defer cancel()
		if err := send(impatient, http.MethodGet, "/"); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a request that ran out of time got %v", err)
		}
		all.Wait()
		wantEach(7)
	})
}
