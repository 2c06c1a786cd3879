package dist

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// checksumsFile lists the files of a release, as sha256sum does.
const checksumsFile = "checksums.txt"

var checksumLine = regexp.MustCompile(`^([0-9a-f]{64}) [ *](\w[\w.-]*)$`)

type checksum struct{ name, sum string }

func (f file) checksum() string { return fmt.Sprintf("%x", sha256.Sum256(f.content)) }

func readChecksums(dir string) (listed []checksum, err error) {
	path := filepath.Join(dir, checksumsFile)
	text, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for i, line := range strings.Split(strings.TrimPrefix(string(text), "\ufeff"), "\n") {
		if line = strings.TrimSpace(line); line == "" {
			continue
		}
		match := checksumLine.FindStringSubmatch(line)
		if match == nil {
			return nil, fmt.Errorf("%s:%d is not a SHA-256 sum and a file's name", path, i+1)
		}
		listed = append(listed, checksum{name: match[2], sum: match[1]})
	}
	return listed, nil
}

// store replaces a folder's release. It removes only what the former one lists, since the folder is the user's choice.
func store(dir string, files []file) error {
	former, err := readChecksums(dir)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err == nil && !slices.ContainsFunc(former, func(c checksum) bool { return c.name == krewManifest }) {
		return fmt.Errorf("%s is not a release's: choose another DIST", filepath.Join(dir, checksumsFile))
	}
	for _, listed := range former {
		if err := os.Remove(filepath.Join(dir, listed.name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	list := file{name: checksumsFile}
	for _, f := range files {
		list.content = fmt.Appendf(list.content, "%s  %s\n", f.checksum(), f.name)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	return writeTree(dir, append(files, list)...)
}

// read returns a listed file, if it is as it was built.
func (c checksum) read(dir string) (file, error) {
	path := filepath.Join(dir, c.name)
	content, err := os.ReadFile(path)
	f := file{name: c.name, content: content}
	if err == nil && f.checksum() != c.sum {
		err = fmt.Errorf("%s does not match %s", path, checksumsFile)
	}
	return f, err
}
