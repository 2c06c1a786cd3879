package vyos

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"
)

// AttemptID names one run of the apply script. A router runs each ID at most once, and keeps the result.
type AttemptID string

// check keeps an ID, which is read back from a status, from naming any other path on the router.
func (id AttemptID) check() error {
	if id == "" || !onlyAlphanumericOr(string(id), "-") {
		return fmt.Errorf("%.*q is not an attempt ID", maxQuoted, string(id))
	}
	return nil
}

// Attempt is a change on its way to a router.
type Attempt struct {
	ID     AttemptID
	Change Change
	Save   bool
	// Migrate has the router migrate the block from older syntax first.
	Migrate bool
	// HoldDeletions ends the attempt before its commit if that would remove a path from the router.
	HoldDeletions bool
	// Timeout is how long the script may take to reach its commit. After that it gives up with nothing changed.
	Timeout time.Duration
	// ConfirmWithin, unless zero, makes the script wait after its commit for ConfirmCall. It saves only then, and
	// restores the configuration from before if none comes in this time.
	ConfirmWithin time.Duration
}

type file struct{ name, content string }

// files are the apply script and its data. The script is the same for every attempt.
func (a Attempt) files() []file {
	files := []file{
		{"apply.sh", applyScript},
		{"commands", editLines(a.Change.Commands)},
		{"timeout", secondsLine(a.Timeout)},
	}
	if !a.Change.StartsFromFactoryDefaults() {
		var paths strings.Builder
		a.Change.Block.walk(nil, func(path Command) bool {
			paths.WriteString(editLine(path))
			return true
		})
		files = append(files, file{"config", a.Change.Block.String()}, file{"paths", paths.String()})
	}
	if a.Save {
		files = append(files, file{"save", ""})
	}
	if a.Migrate {
		files = append(files, file{"migrate", ""})
	}
	if a.ConfirmWithin > 0 {
		files = append(files, file{"confirm-within", secondsLine(a.ConfirmWithin)})
	}
	if a.HoldDeletions {
		files = append(files, file{"hold-deletions", ""})
	}
	return files
}

func secondsLine(d time.Duration) string { return strconv.Itoa(int(d.Seconds())) + "\n" }

func editLines(commands Commands) string {
	var out strings.Builder
	for _, command := range commands {
		out.WriteString(editLine(command))
	}
	return out.String()
}

// editLine is a line number, then the command as the router lists it. The script splits it at the quotes.
func editLine(command Command) string {
	return fmt.Sprintf("%d %s '%s'\n", command.Line, command.Verb, strings.Join(command.Words, "' '"))
}

// archive packs the files. Equal attempts give equal bytes, so an upload that is repeated changes nothing.
func (a Attempt) archive() ([]byte, error) {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	archive := tar.NewWriter(zipper)
	for _, f := range a.files() {
		if err := archive.WriteHeader(&tar.Header{Name: f.name, Mode: 0o600, Size: int64(len(f.content))}); err != nil {
			return nil, err
		}
		if _, err := io.WriteString(archive, f.content); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), zipper.Close())
	return packed.Bytes(), err
}
