// Package virsh is a stand-in for "virsh qemu-agent-command" that talks to a real guest agent without libvirt.
package virsh

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/switchyard-operators/switchyard/tests/guestagent"
)

const (
	// DomainsDir holds a folder for each domain in a launcher pod.
	DomainsDir = "/run/guest-agents"
	// PausedName is the file in a domain's folder that makes it count as paused.
	PausedName = "paused"
	// LauncherName is the file in a domain's folder that names the one host to have the domain. Without it, all have.
	LauncherName = "launcher"
)

const defaultTimeout = 5 * time.Second

// libvirtError is an error in libvirt's own words.
type libvirtError string

func (e libvirtError) Error() string { return string(e) }

const (
	errNotConnected libvirtError = "Guest agent is not responding: QEMU guest agent is not connected"
	errNotAvailable libvirtError = "Guest agent is not responding: Guest agent not available for now"
	errPaused       libvirtError = "Requested operation is not valid: domain is not running"
)

var errUsage = errors.New("virsh-double models only: virsh [-c URI] qemu-agent-command [--timeout N] DOMAIN JSON")

// Main runs virsh with the given arguments on the domains in a folder, and returns its exit status.
func Main(domainsDir string, args []string, stdout, stderr io.Writer) int {
	reply, err := run(domainsDir, args)
	if err != nil {
		_, _ = fmt.Fprintf(stderr, "error: %v\n", err)
		_, _ = fmt.Fprintln(stdout)
		return 1
	}
	_, _ = fmt.Fprintf(stdout, "%s\n\n", reply)
	return 0
}

type invocation struct {
	domain  string
	command string
	timeout time.Duration
}

func parse(args []string) (invocation, error) {
	if len(args) >= 2 && (args[0] == "-c" || args[0] == "--connect") {
		args = args[2:]
	}
	if len(args) == 0 || args[0] != "qemu-agent-command" {
		return invocation{}, errUsage
	}
	timeout := defaultTimeout
	var words []string
	for i := 1; i < len(args); i++ {
		switch {
		case args[i] == "--timeout" && i+1 < len(args):
			i++
			seconds, err := strconv.ParseInt(args[i], 10, 32)
			if err != nil || seconds < 1 {
				return invocation{}, errors.New("timeout must be positive")
			}
			timeout = time.Duration(seconds) * time.Second
		case strings.HasPrefix(args[i], "--"):
			return invocation{}, errUsage
		default:
			words = append(words, args[i])
		}
	}
	if len(words) < 2 {
		return invocation{}, errUsage
	}
	return invocation{domain: words[0], command: strings.Join(words[1:], " "), timeout: timeout}, nil
}

func run(domainsDir string, args []string) ([]byte, error) {
	call, err := parse(args)
	if err != nil {
		return nil, err
	}
	dir := filepath.Join(domainsDir, call.domain)
	if info, err := os.Stat(dir); err != nil || !info.IsDir() || filepath.Base(dir) != call.domain || runsElsewhere(dir) {
		return nil, fmt.Errorf("failed to get domain '%s'", call.domain)
	}
	if _, err := os.Stat(filepath.Join(dir, PausedName)); err == nil {
		return nil, errPaused
	}
	var command struct {
		Execute string `json:"execute"`
	}
	if err := json.Unmarshal([]byte(call.command), &command); err != nil {
		return nil, fmt.Errorf("internal error: cannot parse json %s: %w", call.command, err)
	}
	reply, err := guestagent.Ask(dir, call.command, call.timeout)
	switch {
	case errors.Is(err, guestagent.ErrNotConnected):
		return nil, errNotConnected
	case errors.Is(err, guestagent.ErrTimeout):
		return nil, errNotAvailable
	case err != nil:
		return nil, err
	case reply.Error != nil:
		return nil, fmt.Errorf("internal error: unable to execute QEMU agent command '%s': %s", command.Execute, reply.Error.Desc)
	}
	return reply.Compact, nil
}

func runsElsewhere(dir string) bool {
	launcher, err := os.ReadFile(filepath.Join(dir, LauncherName))
	host, _ := os.Hostname() // a host without a name is not the launcher
	return err == nil && string(launcher) != host
}
