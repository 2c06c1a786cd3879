package vyos

import (
	"encoding/base64"
	"fmt"
	"strings"
)

// MaxLeavesPerCall keeps LeavesCall quick, and its input within every transport's limit.
const MaxLeavesPerCall = 100

// LastWords maps the path above the last word of each set command to that word, of which the latest counts. Names and
// keys hold no space, so a path is its words with spaces between them.
func (c Commands) LastWords() map[string]string {
	words := map[string]string{}
	for _, command := range c {
		if last := len(command.Words) - 1; command.Verb == Set && last > 0 {
			words[strings.Join(command.Words[:last], " ")] = command.Words[last]
		}
	}
	return words
}

// LeavesCall asks the router's schema which paths of LastWords are leaves with one value. ParseLeaves reads its output.
func LeavesCall(paths []string) Call {
	return Call{Args: []string{"/bin/sh", "-c", script("leaves.sh")}, Stdin: base64.StdEncoding.EncodeToString([]byte(lines(paths)))}
}

// ParseLeaves returns those of the paths that take one value.
func ParseLeaves(paths []string, output string) ([]string, error) {
	answers := strings.Fields(output)
	if len(answers) != len(paths) {
		return nil, fmt.Errorf("the router gave %d answers about %d paths", len(answers), len(paths))
	}
	var single []string
	for i, answer := range answers {
		if answer == "1" {
			single = append(single, paths[i])
		}
	}
	return single, nil
}
