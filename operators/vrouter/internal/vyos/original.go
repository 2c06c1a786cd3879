package vyos

import (
	"errors"
	"regexp"
	"strings"
)

// originalMarker ends the here-document in which the original agent hands a block to the router.
const originalMarker = "VYOS_CONFIG_EOF"

// ForOriginal returns the block and the commands for the original agent, which pastes both into a shell script. Each
// word of a command is quoted. The error says what that agent cannot do.
func (a Attempt) ForOriginal() (config, commands string, err error) {
	config = a.Change.Block.String()
	switch {
	case !a.Save:
		return "", "", errors.New("it always saves, but the spec has save: false")
	case a.Merge || a.DryRun || len(a.Checks) > 0:
		return "", "", errors.New("it can neither merge, check nor do a dry run")
	case len(a.Change.secrets) > 0 || a.Change.hasKeep():
		return "", "", errors.New("it can neither keep a value nor keep a secret from others")
	case strings.Contains(config, originalMarker):
		return "", "", errors.New("its shell would run what follows the word " + originalMarker + " in the config block")
	}
	return config, a.Change.Commands.String(), nil
}

// originalFailure matches what the router prints when a step fails. The original agent's script goes on regardless.
var originalFailure = regexp.MustCompile(`(?im)\b(?:set|delete|comment|commit|validation) failed|\] failed|` +
	`is not valid|requires a value|invalid command|is ambiguous|failed to (?:parse|generate)|cannot load|no such file '|^traceback`)

const commitLocked = "Configuration system temporarily locked"

// JudgeOriginal reads the output of the original agent's script, whose exit status is only that of its last step.
// failure is what the agent or the daemon had to complain of, if anything.
func (c Change) JudgeOriginal(output, failure string) Result {
	switch {
	case strings.Contains(output, commitLocked):
		return Result{State: Busy, Output: commitLocked}
	case failure == "" && !originalFailure.MatchString(output):
		return Result{State: Applied}
	default:
		return Result{State: Interrupted, Output: Summarize(c.maskByName("the original agent undoes nothing, and reports:\n" + failure + "\n" + output))}
	}
}
