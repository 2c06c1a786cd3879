// Package guestagent is the host's end of a QEMU guest agent's socket, for the doubles that stand in for a hypervisor.
package guestagent

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"
)

// SocketName is the agent's socket in its folder.
const SocketName = "qga.sock"

const syncTimeout = 5 * time.Second

// The ways in which an agent gives no reply.
var (
	ErrNotConnected = errors.New("the guest agent is not connected")
	ErrTimeout      = errors.New("the guest agent did not reply in time")
)

// Reply is an agent's answer to one command.
type Reply struct {
	Return json.RawMessage `json:"return"`
	Error  *struct {
		Desc string `json:"desc"`
	} `json:"error"`

	// Compact is the whole reply.
	Compact []byte `json:"-"`
}

// Ask sends one command to the agent in a folder. The agent serves one client at a time, so callers first queue
// on a lock on the folder; the wait does not count against their timeout.
func Ask(dir, command string, timeout time.Duration) (Reply, error) {
	turn, err := os.Open(dir)
	if err != nil {
		return Reply{}, err
	}
	defer func() { _ = turn.Close() }()
	if err := syscall.Flock(int(turn.Fd()), syscall.LOCK_EX); err != nil {
		return Reply{}, fmt.Errorf("lock %s: %w", dir, err)
	}

	dialer := net.Dialer{Timeout: timeout}
	conn, err := dialer.DialContext(context.Background(), "unix", filepath.Join(dir, SocketName))
	if err != nil {
		return Reply{}, classify(err)
	}
	defer func() { _ = conn.Close() }()
	agent := channel{conn: conn, lines: bufio.NewReader(conn)}
	if err := agent.synchronise(min(timeout, syncTimeout)); err != nil {
		return Reply{}, classify(err)
	}
	if err := agent.send(command, timeout); err != nil {
		return Reply{}, classify(err)
	}
	answer, err := agent.receive()
	return answer, classify(err)
}

func classify(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, syscall.EAGAIN):
		// A hung agent accepts nobody, so its backlog fills and connecting gives EAGAIN.
		return ErrTimeout
	default:
		return ErrNotConnected
	}
}

type channel struct {
	conn  net.Conn
	lines *bufio.Reader
}

// synchronise skips replies meant for earlier callers. The 0xFF byte makes the agent drop half a command
// that a killed caller left behind.
func (c channel) synchronise(timeout time.Duration) error {
	id := strconv.Itoa(int(rand.Int32()))
	if err := c.send("\xff"+`{"execute":"guest-sync","arguments":{"id":`+id+`}}`, timeout); err != nil {
		return err
	}
	for {
		answer, err := c.receive()
		if err != nil || string(answer.Return) == id {
			return err
		}
	}
}

// send also starts the clock for the reply.
func (c channel) send(command string, timeout time.Duration) error {
	if err := c.conn.SetDeadline(time.Now().Add(timeout)); err != nil {
		return err
	}
	_, err := c.conn.Write([]byte(command + "\n"))
	return err
}

// receive returns the next line that is a reply.
func (c channel) receive() (Reply, error) {
	for {
		line, err := c.lines.ReadBytes('\n')
		if err != nil {
			return Reply{}, err
		}
		var answer Reply
		var compact bytes.Buffer
		if json.Unmarshal(line, &answer) == nil && json.Compact(&compact, line) == nil {
			answer.Compact = compact.Bytes()
			return answer, nil
		}
	}
}
