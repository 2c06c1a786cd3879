package vyos_test

import (
	"os"
	"strconv"
	"strings"
	"testing"
)

type recordedCase struct {
	name, group, saved    string
	given, removed, added []string
	files                 map[string]string
	steps                 []step
	sessions              int
}

type step struct {
	command string
	want    result
}

func readTranscripts(t *testing.T) (baseline string, cases []*recordedCase) {
	t.Helper()
	text, err := os.ReadFile("testdata/transcripts.txt")
	if err != nil {
		t.Fatal(err)
	}
	var footer, file string
	for line := range strings.SplitSeq(string(text), "\n") {
		key, literal, hasValue := strings.Cut(line, " ")
		if !hasValue || key == "#" {
			continue
		}
		value := literal
		number, err := strconv.Atoi(literal)
		if err != nil {
			if value, err = strconv.Unquote(literal); err != nil {
				t.Fatalf("%s: %v", line, err)
			}
		}
		value = strings.ReplaceAll(value, "@FOOTER@", footer)
		switch key {
		case "baseline":
			baseline += value
		case "footer":
			footer += value
		case "case":
			cases = append(cases, &recordedCase{name: value, files: map[string]string{}})
		case "file":
			file = value
		case "data":
			cases[len(cases)-1].files[file] += value
		default:
			cases[len(cases)-1].note(t, key, value, number)
		}
	}
	return baseline + footer, cases
}

func (c *recordedCase) note(t *testing.T, key, value string, number int) {
	t.Helper()
	switch key {
	case "about":
	case "group":
		c.group = value
	case "given":
		c.given = append(c.given, value)
	case "cmd":
		c.steps = append(c.steps, step{command: value})
	case "out":
		c.steps[len(c.steps)-1].want.Out += value
	case "err":
		c.steps[len(c.steps)-1].want.Err += value
	case "exit":
		c.steps[len(c.steps)-1].want.Exit = number
	case "removed":
		c.removed = append(c.removed, value)
	case "added":
		c.added = append(c.added, value)
	case "saved":
		c.saved = value
	case "sessions":
		c.sessions = number
	default:
		t.Fatalf("case %s: unknown key %q", c.name, key)
	}
}
