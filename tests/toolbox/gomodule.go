package toolbox

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
)

// GoModule builds a program with a module under tests/tools, which keeps its dependencies apart from the product's.
type GoModule struct{ Dir, Package string }

func (g GoModule) dir(box *Box) string { return filepath.Join(box.Checkout, "tests", "tools", g.Dir) }

// Location implements Source.
func (g GoModule) Location(box *Box, program string) (entry, path string, err error) {
	files, err := os.ReadDir(g.dir(box))
	if err != nil {
		return "", "", err
	}
	var contents []string
	for _, file := range files {
		content, err := os.ReadFile(filepath.Join(g.dir(box), file.Name()))
		if err != nil {
			return "", "", err
		}
		contents = append(contents, string(content))
	}
	return "go-" + program + "-" + Digest(contents...), program, nil
}

// Fetch implements Source.
func (g GoModule) Fetch(ctx context.Context, box *Box, program, dir string) error {
	box.sayf("building %s, which takes minutes the first time", program)
	return Run(goAlone(ctx, g.dir(box), "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(dir, program), g.Package))
}

// GoRelease builds a program from a copy of its released module, with that module's own dependencies.
type GoRelease struct {
	Module, Version, Package string
	// Additions are files, by path, that the release needs in order to compile.
	Additions map[string]string
}

// Location implements Source.
func (g GoRelease) Location(_ *Box, program string) (entry, path string, err error) {
	return "go-" + program + "-" + g.Version, program, nil
}

// Fetch implements Source.
func (g GoRelease) Fetch(ctx context.Context, box *Box, program, dir string) error {
	box.sayf("building %s %s, which takes minutes the first time", program, g.Version)
	download, err := Output(goAlone(ctx, dir, "mod", "download", "-json", g.Module+"@"+g.Version))
	if err != nil {
		return err
	}
	var module struct{ Dir string }
	if err := json.Unmarshal([]byte(download), &module); err != nil {
		return err
	}
	source := filepath.Join(dir, "source")
	defer os.RemoveAll(source)
	if err := os.CopyFS(source, os.DirFS(module.Dir)); err != nil {
		return err
	}
	for path, content := range g.Additions {
		if err := os.WriteFile(filepath.Join(source, path), []byte(content), 0o644); err != nil {
			return err
		}
	}
	return Run(goAlone(ctx, source, "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", filepath.Join(dir, program), g.Package))
}

func goAlone(ctx context.Context, dir string, args ...string) *exec.Cmd {
	cmd := Go(ctx, dir, args...)
	cmd.Env = append(cmd.Env, "GOWORK=off")
	return cmd
}
