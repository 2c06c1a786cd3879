package dist

import (
	"context"
	"fmt"
	"path"
	"path/filepath"

	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

const versionVariable = "github.com/switchyard-operators/switchyard/internal/common/version.Version"

// Program is a main package to compile.
type Program struct {
	// Package is a folder of the checkout.
	Package string
	Tags    string

	OS, Arch, Version string
	// Output is the file to write.
	Output string
}

// Compiler compiles a program.
type Compiler func(context.Context, Program) error

// Go compiles in the checkout's workspace, which has the versions that the tests ran on.
func Go(checkout string) Compiler {
	return func(ctx context.Context, p Program) error {
		cmd := toolbox.Go(ctx, checkout, "build", "-trimpath", "-buildvcs=false", "-tags="+p.Tags,
			"-ldflags=-s -w -X "+versionVariable+"="+p.Version, "-o", p.Output, "./"+p.Package)
		// The user's own settings must not shape a release.
		cmd.Env = append(cmd.Env, "GOOS="+p.OS, "GOARCH="+p.Arch, "GOAMD64=v1", "GOARM64=v8.0",
			"GOFLAGS=-mod=readonly", "GOWORK="+filepath.Join(checkout, "go.work"))
		return toolbox.Run(cmd)
	}
}

// compile returns the path of the program.
func (b builder) compile(ctx context.Context, pkg, tags string, on platform) (string, error) {
	name := path.Base(pkg)
	fmt.Fprintf(b.Log, "Building %s for %s/%s\n", name, on.os, on.arch)
	output := filepath.Join(b.scratch, name+"_"+on.os+"_"+on.arch)
	return output, b.Compile(ctx, Program{Package: pkg, Tags: tags, OS: on.os, Arch: on.arch, Version: b.Version, Output: output})
}
