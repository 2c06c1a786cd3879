package proxmox

import (
	"bufio"
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"strings"
	"sync"
)

const (
	basePath      = "/api2/json"
	maxBody       = 64 << 10
	maxRecentBody = 512 << 10
)

// endpoint is a node's HTTP server. It is not net/http's, which cannot put an error's text into the status line.
type endpoint struct {
	Node
	cluster *Cluster

	mu sync.Mutex
	// stop is nil while the endpoint is down.
	stop func()
}

func (e *endpoint) open() error {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.stop != nil {
		return nil
	}
	listener, err := tls.Listen("tcp", e.Address, &tls.Config{Certificates: []tls.Certificate{e.cluster.certificate}})
	if err != nil {
		return err
	}
	ctx, hangUp := context.WithCancel(context.Background())
	e.Address, e.stop = listener.Addr().String(), func() { _ = listener.Close(); hangUp() }
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go e.serve(ctx, conn)
		}
	}()
	return nil
}

func (e *endpoint) close() {
	e.mu.Lock()
	defer e.mu.Unlock()
	if e.stop != nil {
		e.stop()
		e.stop = nil
	}
}

func (e *endpoint) down() bool {
	e.mu.Lock()
	defer e.mu.Unlock()
	return e.stop == nil
}

func (e *endpoint) serve(ctx context.Context, conn net.Conn) {
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	connection, requests := e.cluster.nextConnection(), bufio.NewReader(conn)
	for {
		request, err := http.ReadRequest(requests)
		if err != nil || ctx.Err() != nil {
			return
		}
		body, err := io.ReadAll(request.Body)
		if err != nil {
			return
		}
		call := Call{Endpoint: e.Name, Connection: connection, Method: request.Method, Path: strings.TrimPrefix(request.URL.Path, basePath)}
		answer := fail(http.StatusNotImplemented, "for data too large")
		if len(body) <= maxBody || e.Recent && len(body) <= maxRecentBody {
			answer = e.cluster.answer(request, body, &call)
		}
		call.Status = answer.status
		e.cluster.record(call)
		if answer.status == 0 || e.write(conn, answer) != nil {
			return
		}
	}
}

func (e *endpoint) write(conn net.Conn, answer reply) error {
	envelope := struct {
		Data    json.RawMessage   `json:"data"`
		Errors  map[string]string `json:"errors,omitempty"`
		Message string            `json:"message,omitempty"`
	}{Data: answer.data, Errors: answer.problems}
	if e.Recent && answer.status != http.StatusOK {
		envelope.Message = answer.text + "\n"
	}
	body, err := json.Marshal(envelope)
	if err != nil {
		return err
	}
	firstLine, _, _ := strings.Cut(answer.text, "\n")
	return (&http.Response{
		ProtoMajor: 1, ProtoMinor: 1, StatusCode: answer.status, Status: firstLine,
		Header:        http.Header{"Content-Type": {"application/json;charset=UTF-8"}},
		ContentLength: int64(len(body)), Body: io.NopCloser(bytes.NewReader(body)),
	}).Write(conn)
}
