package virsh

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

// libvirtError is an error in libvirt's own words.
type libvirtError string

func (e libvirtError) Error() string { return string(e) }

const (
	errNotConnected libvirtError = "Guest agent is not responding: QEMU guest agent is not connected"
	errNotAvailable libvirtError = "Guest agent is not responding: Guest agent not available for now"
	errPaused       libvirtError = "Requested operation is not valid: domain is not running"
)

type reply struct {
	Return json.RawMessage `json:"return"`
	Error  *struct {
		Desc string `json:"desc"`
	} `json:"error"`

	compact []byte
}

// ask sends one command to a domain's agent. The agent serves one client at a time, so callers first queue
// on a lock on the domain's folder; the wait does not count against their timeout.
func ask(dir, command string, timeout time.Duration) (reply, error) {
	turn, err := os.Open(dir)
	if err != nil {
		return reply{}, err
	}
	defer func() { _ = turn.Close() }()
	if err := syscall.Flock(int(turn.Fd()), syscall.LOCK_EX); err != nil {
		return reply{}, fmt.Errorf("lock %s: %w", dir, err)
	}

	dialer := net.Dialer{Timeout: timeout}
	conn, err := dialer.DialContext(context.Background(), "unix", filepath.Join(dir, SocketName))
	if err != nil {
		return reply{}, asLibvirtError(err)
	}
	defer func() { _ = conn.Close() }()
	agent := channel{conn: conn, lines: bufio.NewReader(conn)}
	if err := agent.synchronise(min(timeout, defaultTimeout)); err != nil {
		return reply{}, asLibvirtError(err)
	}
	if err := agent.send(command, timeout); err != nil {
		return reply{}, asLibvirtError(err)
	}
	answer, err := agent.receive()
	return answer, asLibvirtError(err)
}

func asLibvirtError(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, os.ErrDeadlineExceeded), errors.Is(err, syscall.EAGAIN):
		// A hung agent accepts nobody, so its backlog fills and connecting gives EAGAIN.
		return errNotAvailable
	default:
		return errNotConnected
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
func (c channel) receive() (reply, error) {
	for {
		line, err := c.lines.ReadBytes('\n')
		if err != nil {
			return reply{}, err
		}
		var answer reply
		var compact bytes.Buffer
		if json.Unmarshal(line, &answer) == nil && json.Compact(&compact, line) == nil {
			answer.compact = compact.Bytes()
			return answer, nil
		}
	}
}
