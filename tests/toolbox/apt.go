package toolbox

import (
	"context"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
)

// apt runs the machine's apt-get, with its proxy settings but on lists and downloads of its own. It needs no root.
type apt struct {
	dir     string
	options []string
}

// newApt keeps its state in dir, and fetches the package lists. Without sources it uses the machine's.
func newApt(ctx context.Context, dir, sources string) (*apt, error) {
	if _, err := exec.LookPath("apt-get"); err != nil {
		return nil, errors.New("apt-get is not on PATH: Debian's packages can be fetched only on Debian, Ubuntu and their kin")
	}
	for _, folder := range []string{"lists/partial", "cache/archives/partial", "empty"} {
		if err := os.MkdirAll(filepath.Join(dir, folder), 0o755); err != nil {
			return nil, err
		}
	}
	// apt reads this file before the machine's settings, and Dir::Etc::main after them: the second drops their hooks.
	files := map[string]string{
		"first.conf": `Dir::Etc::main "` + filepath.Join(dir, "last.conf") + `";` + "\n",
		"last.conf":  "#clear APT::Update::Pre-Invoke;\n#clear APT::Update::Post-Invoke;\n#clear APT::Update::Post-Invoke-Success;\n#clear Acquire::IndexTargets::deb::DEP-11;\n#clear Acquire::IndexTargets::deb::CNF;\n",
		"status":     "",
	}
	a := &apt{dir: dir, options: []string{
		"Dir::State::lists=" + filepath.Join(dir, "lists"),
		"Dir::State::status=" + filepath.Join(dir, "status"),
		"Dir::State::extended_states=" + filepath.Join(dir, "extended_states"),
		"Dir::Cache=" + filepath.Join(dir, "cache"),
		"Debug::NoLocking=true",
		"APT::Sandbox::User=root",
		"APT::Install-Recommends=false",
		"Acquire::Languages=none",
		"Acquire::Retries=3",
	}}
	if sources != "" {
		files["sources.list"] = sources
		a.options = append(a.options,
			"APT::Update::Error-Mode=any",
			"APT::Default-Release=",
			"Dir::Etc::sourcelist="+filepath.Join(dir, "sources.list"),
			"Dir::Etc::sourceparts="+filepath.Join(dir, "empty"),
			"Dir::Etc::preferences="+filepath.Join(dir, "status"),
			"Dir::Etc::preferencesparts="+filepath.Join(dir, "empty"))
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			return nil, err
		}
	}
	// One of the machine's own sources may be broken and the others still serve, so only the download decides then.
	if err := Run(a.command(ctx, "update")); err != nil && sources != "" {
		return nil, err
	}
	return a, nil
}

func (a *apt) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "apt-get", append([]string{"--quiet", "--yes"}, args...)...)
	for _, option := range a.options {
		cmd.Args = append(cmd.Args, "-o", option)
	}
	cmd.Dir = filepath.Join(a.dir, "cache", "archives")
	cmd.Env = append(os.Environ(), "APT_CONFIG="+filepath.Join(a.dir, "first.conf"))
	return cmd
}

// unpack has apt download packages, and extracts them into root. No package's scripts run.
func (a *apt) unpack(ctx context.Context, root string, download ...string) error {
	cmd := a.command(ctx, download...)
	if err := Run(cmd); err != nil {
		return err
	}
	files, err := os.ReadDir(cmd.Dir)
	if err != nil {
		return err
	}
	for _, file := range files {
		if filepath.Ext(file.Name()) != ".deb" {
			continue
		}
		if err := Run(exec.CommandContext(ctx, "dpkg-deb", "--extract", filepath.Join(cmd.Dir, file.Name()), root)); err != nil {
			return err
		}
	}
	return nil
}

// SystemPackage is one package of the machine's own distribution, unpacked without its dependencies.
type SystemPackage struct{ Package string }

// Location implements Source.
func (s SystemPackage) Location(_ *Box, program string) (entry, path string, err error) {
	return s.entry(), filepath.Join("usr", "bin", program), nil
}

func (s SystemPackage) entry() string { return "system-" + s.Package }

// Fetch implements Source.
func (s SystemPackage) Fetch(ctx context.Context, box *Box, _, dir string) error {
	box.sayf("unpacking the package %s", s.Package)
	state := filepath.Join(dir, ".apt")
	defer os.RemoveAll(state)
	system, err := newApt(ctx, state, "")
	if err != nil {
		return err
	}
	return system.unpack(ctx, dir, "download", s.Package)
}

// file returns the path of one of the package's files.
func (s SystemPackage) file(ctx context.Context, box *Box, path string) (string, error) {
	dir, err := box.Entry(ctx, s.entry(), func(ctx context.Context, dir string) error { return s.Fetch(ctx, box, "", dir) })
	return filepath.Join(dir, path), err
}

// SystemProgram is a program of the machine's own distribution, unpacked with the libraries that the machine lacks.
type SystemProgram struct{ Package string }

// launcher runs the program of its own name with the libraries beside it, also when it is called through a link.
const launcher = `#!/bin/sh
self=$(readlink -f "$0")
root=${self%/*}
for dir in "$root"/usr/lib/*-linux-gnu "$root"/lib/*-linux-gnu; do
	export LD_LIBRARY_PATH="$dir${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
done
exec "$root/usr/bin/${self##*/}" "$@"
`

// Location implements Source.
func (s SystemProgram) Location(_ *Box, program string) (entry, path string, err error) {
	return "system-" + s.Package + "-" + Digest(launcher), program, nil
}

// Fetch implements Source.
func (s SystemProgram) Fetch(ctx context.Context, box *Box, program, dir string) error {
	box.sayf("unpacking the package %s and what it needs", s.Package)
	state := filepath.Join(dir, ".apt")
	defer os.RemoveAll(state)
	system, err := newApt(ctx, state, "")
	if err != nil {
		return err
	}
	installed, err := os.ReadFile("/var/lib/dpkg/status")
	if err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(state, "status"), installed, 0o644); err != nil {
		return err
	}
	if err := system.unpack(ctx, dir, "install", "--download-only", s.Package); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, program), []byte(launcher), 0o755)
}
