// Package toolbox finds the programs that the lab, the tests and the linters run. What is not on PATH is fetched or
// built into a cache outside the checkout. Nothing is installed on the machine.
package toolbox

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"golang.org/x/sys/unix"
)

const (
	versionTimeout = 30 * time.Second
	fetchTimeout   = 45 * time.Minute
)

// Box is one cache of tools.
type Box struct {
	// Cache is the folder of everything that is fetched or built.
	Cache string
	// Checkout is the root of the repository.
	Checkout string
	// Log is told of each slow step.
	Log io.Writer
}

// Tool is a program and the ways to get it.
type Tool struct {
	Name string
	// VersionArgs make the program print something that Accepts must match. Without them, PATH is not searched.
	VersionArgs []string
	Accepts     *regexp.Regexp
	// Sources are tried in order.
	Sources []Source
}

// Source is one way to get a program.
type Source interface {
	// Location is the cache entry that holds the program, and the program's path within it. The entry's name changes
	// whenever its content should.
	Location(box *Box, program string) (entry, path string, err error)
	// Fetch fills the entry, in an empty folder.
	Fetch(ctx context.Context, box *Box, program, dir string) error
}

// Open returns the box of the checkout that holds the working directory or, failing that, the running program.
func Open(log io.Writer) (*Box, error) {
	checkout, err := findCheckout()
	if err != nil {
		return nil, err
	}
	cache := os.Getenv("SWITCHYARD_CACHE")
	if cache == "" {
		base, err := os.UserCacheDir()
		if err != nil {
			return nil, fmt.Errorf("set SWITCHYARD_CACHE to a folder for tools: %w", err)
		}
		cache = filepath.Join(base, "switchyard")
	}
	if cache, err = filepath.Abs(cache); err != nil {
		return nil, err
	}
	return &Box{Cache: cache, Checkout: checkout, Log: log}, nil
}

func findCheckout() (string, error) {
	for _, locate := range []func() (string, error){os.Getwd, os.Executable} {
		dir, err := locate()
		for ; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			if exists(filepath.Join(dir, "tests", "toolbox", "toolbox.go")) {
				return filepath.EvalSymlinks(dir)
			}
		}
	}
	return "", errors.New("run this from within a checkout of Switchyard")
}

// Path returns the path of a tool: the one on PATH if its version fits, else a cached one, else a new one.
func (b *Box) Path(ctx context.Context, tool Tool) (string, error) {
	if path, found := b.onPath(ctx, tool); found {
		return path, nil
	}
	for _, source := range tool.Sources {
		entry, path, err := source.Location(b, tool.Name)
		if path = filepath.Join(b.Cache, entry, path); err == nil && exists(path) && tool.check(ctx, path) == nil {
			return path, nil
		}
	}
	var errs []error
	for _, source := range tool.Sources {
		path, err := b.fetch(ctx, tool, source)
		if err == nil {
			return path, nil
		}
		errs = append(errs, err)
	}
	return "", fmt.Errorf("no fitting %s is on PATH, and none could be fetched:\n%w", tool.Name, errors.Join(errs...))
}

func (b *Box) onPath(ctx context.Context, tool Tool) (string, bool) {
	if tool.VersionArgs == nil {
		return "", false
	}
	for _, dir := range filepath.SplitList(os.Getenv("PATH")) {
		path := filepath.Join(dir, tool.Name)
		if filepath.IsAbs(dir) && !b.Holds(path) && exists(path) && tool.check(ctx, path) == nil {
			return path, true
		}
	}
	return "", false
}

// Holds reports whether a path is in the cache.
func (b *Box) Holds(path string) bool {
	return strings.HasPrefix(path, b.Cache+string(filepath.Separator))
}

func (b *Box) fetch(ctx context.Context, tool Tool, source Source) (string, error) {
	entry, path, err := source.Location(b, tool.Name)
	if err != nil {
		return "", err
	}
	dir, err := b.Entry(ctx, entry, func(ctx context.Context, dir string) error {
		return source.Fetch(ctx, b, tool.Name, dir)
	})
	if err != nil {
		return "", err
	}
	path = filepath.Join(dir, path)
	return path, tool.check(ctx, path)
}

func (t Tool) check(ctx context.Context, path string) error {
	if t.VersionArgs == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, versionTimeout)
	defer cancel()
	cmd := exec.CommandContext(ctx, path, t.VersionArgs...)
	// Some kubectl wrappers ask the current cluster for its version.
	cmd.Env = append(os.Environ(), "KUBECONFIG="+os.DevNull)
	out, err := cmd.CombinedOutput()
	if err != nil {
		return fmt.Errorf("%s does not run: %w", path, err)
	}
	if !t.Accepts.Match(out) {
		return fmt.Errorf("%s is version %q, which does not match %s", path, strings.TrimSpace(string(out)), t.Accepts)
	}
	return nil
}

// Entry returns a folder of the cache, and has fill make it if it is missing. The folder appears whole or not at
// all, and processes that want the same one take turns.
func (b *Box) Entry(ctx context.Context, name string, fill func(ctx context.Context, dir string) error) (string, error) {
	dir := filepath.Join(b.Cache, name)
	if exists(dir) {
		return dir, nil
	}
	unlock, err := b.Lock(ctx, dir+".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if exists(dir) {
		return dir, nil
	}

	partial := dir + ".partial"
	defer os.RemoveAll(partial)
	if err := errors.Join(os.RemoveAll(partial), os.Mkdir(partial, 0o755)); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	if err := fill(ctx, partial); err != nil {
		return "", fmt.Errorf("%s: %w", name, err)
	}
	return dir, os.Rename(partial, dir)
}

// Link puts the tools in one folder, and returns it. That is in the cache, unless the cache is another user's.
func (b *Box) Link(ctx context.Context, tools ...Tool) (string, error) {
	bin := filepath.Join(b.Cache, "bin")
	if err := unix.Access(b.Cache, unix.W_OK); errors.Is(err, os.ErrPermission) {
		bin = filepath.Join(b.Checkout, "bin", "tools")
	}
	unlock, err := b.Lock(ctx, bin+".lock")
	if err != nil {
		return "", err
	}
	defer unlock()
	if err := os.MkdirAll(bin, 0o755); err != nil {
		return "", err
	}
	for _, tool := range tools {
		path, err := b.Path(ctx, tool)
		if err != nil {
			return "", err
		}
		link := filepath.Join(bin, tool.Name)
		if err := errors.Join(os.RemoveAll(link+".new"), os.Symlink(path, link+".new"), os.Rename(link+".new", link)); err != nil {
			return "", err
		}
	}
	return bin, nil
}

// Digest is a short name for some texts.
func Digest(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:6])
}

func (b *Box) sayf(format string, args ...any) { fmt.Fprintf(b.Log, "    "+format+"\n", args...) }

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
