package vyos

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"
)

// AttemptID names one run of the apply script. A router runs each ID at most once, and keeps the result.
type AttemptID string

// check keeps an ID, which is read back from a status, from naming any other path on the router.
func (id AttemptID) check() error { return checkID("an attempt", string(id)) }

// Owner names the config for which a router keeps a baseline and, in mode Merge, the paths that it owns.
type Owner string

func (o Owner) check() error { return checkID("an owner's", string(o)) }

func checkID(whose, id string) error {
	if id == "" || !onlyAlphanumericOr(id, "-") {
		return fmt.Errorf("%.*q is not %s ID", maxQuoted, id, whose)
	}
	return nil
}

// Attempt is a change on its way to a router.
type Attempt struct {
	ID     AttemptID
	Change Change
	// Owner may be empty in mode Replace. The router then keeps no baseline.
	Owner Owner
	// Merge sets the change's paths and removes those that Owner no longer holds, unless one of Peers does.
	Merge bool
	Peers []Owner
	Save  bool
	// Migrate has the router migrate the block from older syntax first.
	Migrate bool
	// HoldDeletions ends the attempt before its commit if that would remove a path from the router.
	HoldDeletions bool
	// Corrects fills each <keep> from Owner's baseline, since the router's present word may be the drift.
	Corrects bool
	// DryRun ends the attempt as Previewed instead of committing, and Import ends it as Imported before any edit.
	DryRun, Import bool
	// Timeout is how long the script may take to reach its commit. After that it gives up with nothing changed.
	Timeout time.Duration
	// Checks, if there are any, must pass after the commit, and ApproveCall must follow. Otherwise the router restores
	// the configuration from before.
	Checks Checks
	Verify Verify
}

// Verify are the times of an attempt's checks.
type Verify struct{ Timeout, StableFor, ConfirmTimeout time.Duration }

func (a Attempt) check() error {
	errs := []error{a.ID.check()}
	if a.Merge || a.Owner != "" {
		errs = append(errs, a.Owner.check())
	}
	for _, peer := range a.Peers {
		errs = append(errs, peer.check())
	}
	return errors.Join(errs...)
}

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
	add(len(a.Checks) > 0, "checks", checkLines(a.Checks))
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
		return []file{{"commands", editLines(owned)}}, err
	}
	block, kept := a.Change.Block.withoutKept(nil)
	files := []file{{"commands", editLines(kept) + editLines(a.Change.Commands)}}
	if a.Change.StartsFromFactoryDefaults() {
		return files, nil
	}
	var paths strings.Builder
	block.walk(nil, func(path Command) bool {
		paths.WriteString(editLine(path))
		return true
	})
	return append(files, file{"config", block.String()}, file{"paths", paths.String()}), nil
}

func lines[T ~string](items []T) string {
	var out strings.Builder
	for _, item := range items {
		out.WriteString(string(item) + "\n")
	}
	return out.String()
}

func secondsLine(times ...time.Duration) string {
	var words []string
	for _, d := range times {
		words = append(words, strconv.Itoa(int(d.Seconds())))
	}
	return strings.Join(words, " ") + "\n"
}

func checkLines(checks Checks) string {
	var out strings.Builder
	for _, c := range checks {
		fmt.Fprintln(&out, c.Kind, c.Subject, cmp.Or(c.VRF, "-"), cmp.Or(c.Source, "-"), c)
	}
	return out.String()
}

func editLines(commands Commands) string {
	var out strings.Builder
	for _, command := range commands {
		out.WriteString(editLine(command))
	}
	return out.String()
}

// editLine is the place of a line, then the command as the router lists it. The script splits it at the quotes.
func editLine(command Command) string {
	part := "commands"
	if command.inBlock {
		part = "config"
	}
	return fmt.Sprintf("%s:%d %s '%s'\n", part, command.Line, command.Verb, strings.Join(command.Words, "' '"))
}
