package vyos

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"
)

//go:embed scripts
var scripts embed.FS

func script(name string) string {
	text, err := scripts.ReadFile("scripts/" + name)
	if err != nil {
		panic(err) // The names are constants.
	}
	return string(text)
}

const (
	// stateDir is in memory: it works with a full disk, and no configuration outlives a reboot in it.
	stateDir = "/run/switchyard"
	// partSize keeps a call within every transport's limit, also after a second round of base64.
	partSize = 44 << 10
	// ExitBusy is the exit status of the last of StartCalls while another attempt runs on the router.
	ExitBusy = 75
)

// Call is a program to run on the router as root. Each ends quickly and is safe to repeat.
// The guest agent logs Args, so configuration travels only in Stdin. Both, and the answer, are ASCII.
type Call struct {
	Args  []string
	Stdin string
}

func scriptCall(text string, args ...string) Call {
	return Call{Args: append([]string{"/bin/sh", "-s"}, args...), Stdin: text}
}

// ProbeCall asks how far the router has booted. ParseProbe reads its output.
func ProbeCall() Call { return scriptCall(script("probe.sh")) }

// Probe is a router's account of itself.
type Probe struct {
	BootID string
	// NotReady says why the router cannot be configured now. It is empty if it can.
	NotReady string
}

// ParseProbe reads the output of ProbeCall.
func ParseProbe(output string) (Probe, error) {
	bootID, state, _ := strings.Cut(strings.TrimSpace(output), "\n")
	if bootID == "" || len(bootID) > maxQuoted || !onlyAlphanumericOr(bootID, "-") {
		return Probe{}, fmt.Errorf("the router gave %.*q as its boot ID", maxQuoted, bootID)
	}
	probe := Probe{BootID: bootID}
	switch state {
	case "exited":
	case "loading":
		probe.NotReady = "the router has not loaded its boot configuration yet"
	case "vyconf":
		probe.NotReady = "the router uses the vyconf configuration backend, which is not supported"
	default:
		probe.NotReady = fmt.Sprintf("vyos-router.service has not finished: its state is %.*q", maxQuoted, state)
	}
	return probe, nil
}

// StartCalls upload the attempt in parts, then start it in the background unless it was started before.
func (a Attempt) StartCalls() ([]Call, error) {
	if err := a.check(); err != nil {
		return nil, err
	}
	archive, err := a.archive()
	if err != nil {
		return nil, fmt.Errorf("packing the attempt: %w", err)
	}
	var calls []Call
	for part := range slices.Chunk(base64.StdEncoding.AppendEncode(nil, archive), partSize) {
		calls = append(calls, Call{
			Args:  []string{"/bin/sh", "-c", script("receive.sh"), "receive", stateDir, string(a.ID), strconv.Itoa(len(calls) + 1)},
			Stdin: string(part),
		})
	}
	return append(calls, scriptCall(script("start.sh"), stateDir, string(a.ID), strconv.Itoa(len(calls)))), nil
}

// ReceivedCall asks which parts of the attempt the router has. Remaining reads its output.
func (a Attempt) ReceivedCall() Call {
	return scriptCall(script("received.sh"), stateDir, string(a.ID))
}

// Remaining leaves those of StartCalls out whose parts have arrived whole.
func Remaining(calls []Call, received string) []Call {
	var remaining []Call
	for i, call := range calls {
		if !strings.Contains(received, fmt.Sprintf("%x  %d\n", sha256.Sum256([]byte(call.Stdin)), i+1)) {
			remaining = append(remaining, call)
		}
	}
	return remaining
}

// ResultCall asks what became of an attempt. ParseResult reads its output.
func ResultCall(id AttemptID) (Call, error) {
	return scriptCall(script("result.sh"), stateDir, string(id)), id.check()
}

// ConfirmCall keeps the change of an attempt that is Unconfirmed. In any other state it does nothing, so only the
// attempt's result tells whether it came in time.
func ConfirmCall(id AttemptID) (Call, error) {
	return scriptCall(script("confirm.sh"), stateDir, string(id), "unconfirmed", "decision"), id.check()
}

// ApproveCall is ConfirmCall for an attempt that is Verified.
func ApproveCall(id AttemptID) (Call, error) {
	return scriptCall(script("confirm.sh"), stateDir, string(id), "verified", "approval"), id.check()
}

// GraceVariable is an environment variable for StartCalls. It has the attempt wait this long for ConfirmCall, and
// WatchedCall list it. Installed agents outlive operators, so that and ConfirmCall must work across versions.
func GraceVariable(grace time.Duration) string {
	return "SWITCHYARD_GRACE_SECONDS=" + strconv.Itoa(int(grace.Seconds()))
}

// WatchedCall prints, one a line, the IDs of the attempts that began with GraceVariable and have given no verdict.
func WatchedCall() Call { return scriptCall(script("watched.sh"), stateDir) }
