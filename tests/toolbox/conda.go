package toolbox

import (
	"context"
	"errors"
	"os/exec"
	"path/filepath"
)

// Conda is a conda-forge package, fetched with micromamba if the machine has it.
type Conda struct{ Package, Version string }

// Location implements Source.
func (c Conda) Location(_ *Box, program string) (entry, path string, err error) {
	return "conda-" + c.Package + "-" + c.Version, filepath.Join("env", "bin", program), nil
}

// Fetch implements Source.
func (c Conda) Fetch(ctx context.Context, box *Box, _, dir string) error {
	if _, err := exec.LookPath("micromamba"); err != nil {
		return errors.New("micromamba is not on PATH")
	}
	box.sayf("fetching %s %s from conda-forge", c.Package, c.Version)
	cmd := exec.CommandContext(ctx, "micromamba", "create", "--yes", "--quiet", "--root-prefix", filepath.Join(box.Cache, "mamba"),
		"--prefix", filepath.Join(dir, "env"), "--override-channels", "--channel", "conda-forge", c.Package+"="+c.Version)
	// micromamba would list the environment in the user's home.
	cmd.Env = append(cmd.Environ(), "MAMBA_REGISTER_ENVS=false")
	return Run(cmd)
}
