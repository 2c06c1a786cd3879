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
