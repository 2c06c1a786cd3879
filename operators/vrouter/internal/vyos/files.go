package vyos

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"
)

type file struct{ name, content string }

// programs are the same for every attempt.
func programs() []file {
	var files []file
	for _, name := range []string{"apply.sh", "paths.sh", "commit.sh", "records.sh", "replace.sh", "merge.sh", "secrets.sh", "watchdog.sh"} {
		files = append(files, file{name, script(name)})
	}
	return files
}

// data are the files that apply.sh describes.
func (a Attempt) data() ([]file, error) {
	files, err := a.edits()
	files = append(files, file{"timeout", secondsLine(a.Timeout)})
	add := func(wanted bool, name, content string) {
		if wanted {
			files = append(files, file{name, content})
		}
	}
	add(a.Owner != "", "owner", string(a.Owner)+"\n")
	add(a.Merge, "peers", lines(a.Peers))
	add(len(a.Change.secrets) > 0, "secrets", lines(a.Change.secrets))
	add(len(a.Checks) > 0, "checks", linesOf(a.Checks, checkLine))
	add(len(a.Checks) > 0, "verify", secondsLine(a.Verify.Timeout, a.Verify.StableFor, a.Verify.ConfirmTimeout))
	add(a.Save, "save", "")
	add(a.Migrate, "migrate", "")
	add(a.HoldDeletions, "hold-deletions", "")
	add(a.Corrects, "corrects", "")
	add(a.DryRun, "dry-run", "")
	add(a.Import, "import", "")
	return files, err
}

func (a Attempt) edits() ([]file, error) {
	if a.Merge {
		owned, err := a.Change.Owned()
		return []file{{"commands", linesOf(owned, editLine)}}, err
	}
	block, kept := a.Change.Block.withoutKept(nil)
	files := []file{{"commands", linesOf(append(kept, a.Change.Commands...), editLine)}}
	if a.Change.StartsFromFactoryDefaults() {
		return files, nil
	}
	var paths strings.Builder
	block.walk(nil, func(path Command) bool {
		paths.WriteString(editLine(path) + "\n")
		return true
	})
	return append(files, file{"config", block.String()}, file{"paths", paths.String()}), nil
}

func secondsLine(times ...time.Duration) string {
	var words []string
	for _, d := range times {
		words = append(words, strconv.Itoa(int(d.Seconds())))
	}
	return strings.Join(words, " ") + "\n"
}

// editLine is the place of a line, then the command as the router lists it. The script splits it at the quotes.
func editLine(command Command) string {
	part := "commands"
	if command.inBlock {
		part = "config"
	}
	return fmt.Sprintf("%s:%d %s '%s'", part, command.Line, command.Verb, strings.Join(command.Words, "' '"))
}

// checkLine is the four words that watchdog.sh reads, then the check as it was written.
func checkLine(c Check) string {
	return strings.Join([]string{string(c.Kind), c.Subject, cmp.Or(c.VRF, "-"), cmp.Or(c.Source, "-"), c.String()}, " ")
}
