package vyos

import (
	"encoding/base64"
	"fmt"
	"strconv"
	"strings"
)

// State is how far an attempt has come.
type State int

// The states of an attempt. Those from Applied on are final.
const (
	// NeverStarted means that the router has no record of the attempt.
	NeverStarted State = iota
	Running
	// Unconfirmed means that the change is live, and waits for ConfirmCall.
	Unconfirmed
	// Verifying means that the change is live, and its checks run.
	Verifying
	// Verified means that the checks have passed, and the change waits for ApproveCall.
	Verified
	// Applied means that the change is live, and saved if that was asked for.
	Applied
	// Busy means that the router was booting or in another commit. Nothing changed.
	Busy
	// Rejected means that the router refused a line. Nothing changed.
	Rejected
	// Expired means that the timeout passed before the commit. Nothing changed.
	Expired
	// Restored means that the commit failed, and the router was read back and equals what it was before.
	Restored
	// NotRestored means that the commit failed or was not confirmed, and the router cannot be proved to be what it was before.
	NotRestored
	// NotSaved means that the change is live, and the saved configuration is still the old one.
	NotSaved
	// Held means that the change would delete paths, which the attempt did not allow. Nothing changed.
	Held
	// Reverted means that the change failed a check or was not confirmed, and the router was read back and equals what it was before.
	Reverted
	// NotRecorded means that the router cannot write what it must remember of the change. Nothing changed.
	NotRecorded
	// Previewed and Imported end a dry run. Nothing changed.
	Previewed
	Imported
	// Interrupted means that the script ended without a verdict.
	Interrupted
)

// Result is the router's record of an attempt.
type Result struct {
	State State
	// PID is the attempt's process while it is InProgress.
	PID int64
	// Output is the router's own words, on one line of bounded length, with known secrets masked.
	Output string
	// Deletions takes the place of Output if the attempt was Held.
	Deletions *Deletions
	// Diff is what the attempt changed or, if it was Previewed, would change.
	Diff *Diff
	// Rejected takes the place of Output if the attempt was Previewed: each refused line with its reason.
	Rejected []string
	// Config is the block that was Imported.
	Config string
}

// Finished is true once the result can no longer change.
func (r Result) Finished() bool { return r.State >= Applied }

// InProgress is true from the start of the attempt until it has finished.
func (r Result) InProgress() bool { return r.State != NeverStarted && !r.Finished() }

// ParseResult reads the output of ResultCall: a line with the state, then the script's output and report in base64.
func ParseResult(output string) (Result, error) {
	head, encoded, _ := strings.Cut(output, "\n")
	state, detail, _ := strings.Cut(head, " ")
	pid, _ := strconv.ParseInt(detail, 10, 64) // The PID is only shown, and is written a moment after the start.
	switch state {
	case "absent":
		return Result{State: NeverStarted}, nil
	case "running":
		return Result{State: Running, PID: pid}, nil
	case "unconfirmed":
		return Result{State: Unconfirmed, PID: pid}, nil
	case "verifying":
		return Result{State: Verifying, PID: pid}, nil
	case "verified":
		return Result{State: Verified, PID: pid}, nil
	case "ended":
		return parseEnd(stateOfExit(detail), encoded)
	}
	return Result{}, fmt.Errorf("the router gave %.*q as the state of the attempt", maxQuoted, head)
}

func parseEnd(state State, encoded string) (Result, error) {
	encoded, report, reported := strings.Cut(encoded, ":")
	log, err := base64.StdEncoding.DecodeString(encoded)
	if err != nil {
		return Result{}, fmt.Errorf("reading the output of the attempt: %w", err)
	}
	result := Result{State: state}
	switch state {
	case Held:
		result.Deletions = parseDeletions(string(log))
	case Imported:
		return parseImported(report)
	case Previewed:
		result.Rejected = summarizeEach(string(log))
		result.Diff, err = parseDiff(report)
	default:
		result.Output = Summarize(string(log))
		if reported {
			result.Diff, _ = parseDiff(report) // A change is live even if a full /run has cut its report.
		}
	}
	return result, err
}

func parseImported(report string) (Result, error) {
	text, err := unpack(report)
	if err != nil {
		return Result{}, err
	}
	config, err := parseImport(text)
	if err != nil {
		return Result{State: Rejected, Output: err.Error()}, nil //nolint:nilerr // asking again would not help
	}
	return Result{State: Imported, Config: config}, nil
}

// stateOfExit knows the exit statuses that apply.sh declares.
func stateOfExit(status string) State {
	switch status {
	case "0":
		return Applied
	case "11":
		return Rejected
	case "12":
		return Busy
	case "13":
		return Restored
	case "14":
		return NotRestored
	case "15":
		return NotSaved
	case "16":
		return Expired
	case "17":
		return Held
	case "18":
		return Reverted
	case "19":
		return NotRecorded
	case "20":
		return Previewed
	case "21":
		return Imported
	}
	return Interrupted
}
