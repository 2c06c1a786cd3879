package vyos

import (
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"strings"
)

// maxReport bounds what a router's packed report may grow to.
const maxReport = 4 * MaxSize

// Diff is how one configuration of a router differs from another. The router has masked its secrets.
type Diff struct {
	// Lines are the first of them, such as "- system host-name a" and "+ system host-name b".
	Lines []string
	Total int
	// Digest covers all lines, and is empty if there is none.
	Digest string
}

func unpack(encoded string) (string, error) {
	unzipper, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded)))
	var text []byte
	if err == nil {
		text, err = io.ReadAll(io.LimitReader(unzipper, maxReport))
	}
	if err != nil {
		return "", fmt.Errorf("reading the router's report: %w", err)
	}
	return string(text), nil
}

// parseDiff reads what pack_diff in paths.sh prints.
func parseDiff(encoded string) (*Diff, error) {
	text, err := unpack(encoded)
	if err != nil {
		return nil, err
	}
	head, rest, _ := strings.Cut(strings.ToValidUTF8(text, "?"), "\n")
	diff := &Diff{}
	if _, err := fmt.Sscanf(head, "%d %16s", &diff.Total, &diff.Digest); err != nil || diff.Total < 0 {
		return nil, fmt.Errorf("the router gave %.*q as the size of a diff", maxQuoted, head)
	}
	if diff.Total == 0 {
		return &Diff{}, nil
	}
	for line := range strings.Lines(rest) {
		line = strings.TrimSuffix(line, "\n")
		if strings.Count(line, "'")%2 == 1 {
			line += "...'"
		}
		sign, command, _ := strings.Cut(line, " ")
		diff.Lines = append(diff.Lines, sign+" "+unquoteWords(strings.TrimPrefix(command, "set ")))
	}
	return diff, nil
}

// Drift is how a router stands to its baseline: what was read back after the last apply.
type Drift struct {
	// Busy is true if the router was in a commit or an attempt, and so could not be read.
	Busy bool
	// Diff is nil if the router was busy, or has no baseline.
	Diff *Diff
}

// DriftCall compares a router with an owner's baseline. ParseDrift reads its output.
func DriftCall(owner Owner) (Call, error) {
	return scriptCall(script("paths.sh")+script("drift.sh"), stateDir, string(owner)), owner.check()
}

// ParseDrift reads the output of DriftCall.
func ParseDrift(output string) (drift Drift, err error) {
	switch head, encoded, _ := strings.Cut(output, "\n"); head {
	case "no-baseline":
	case "busy":
		drift.Busy = true
	case "compared":
		drift.Diff, err = parseDiff(encoded)
	default:
		err = fmt.Errorf("the router gave %.*q as the result of a comparison", maxQuoted, head)
	}
	return drift, err
}
