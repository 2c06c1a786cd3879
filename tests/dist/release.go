// Package dist builds a release and publishes it to a registry. The same source and Go release give the same bytes.
package dist

import (
	"context"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/switchyard-operators/switchyard/tests/lab/images"
)

// allPlatforms are those that a release can be for. Images and the agent are only for Linux.
var allPlatforms = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

// semanticVersion has no build metadata, since an image's tag cannot hold a "+".
var semanticVersion = regexp.MustCompile(`^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}(-` + prerelease + `(\.` + prerelease + `)*)?$`)

const (
	prerelease = `(0|[1-9]\d*|\d*[A-Za-z][0-9A-Za-z]*)(-[0-9A-Za-z]+)*`
	// maxVersion is the length of a label's value.
	maxVersion = 63
)

// Release says what to build.
type Release struct {
	// Checkout is the root of the repository.
	Checkout string
	// Version is a semantic version, with or without a leading "v". Empty is that of the charts.
	Version string
	// Platforms is a list of OS/ARCH, separated by commas or spaces. Empty is all.
	Platforms string
	// URL is where the files will be downloaded from, if that is known.
	URL string

	Compile Compiler
	Log     io.Writer
}

type platform struct{ os, arch string }

// builder is a checked Release.
type builder struct {
	Release
	platforms []platform
	scratch   string
}

// Build writes the release into a folder, in place of the one that was there. A failed build changes nothing.
func (r Release) Build(ctx context.Context, dir string) error {
	b := builder{Release: r}
	var err error
	if b.Version, err = r.version(); err != nil {
		return err
	}
	if b.platforms, err = parsePlatforms(r.Platforms); err != nil {
		return err
	}
	if b.scratch, err = os.MkdirTemp("", "switchyard-dist"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)

	var files []file
	for _, part := range []func(context.Context) ([]file, error){b.charts, b.images, b.agents, b.plugins} {
		made, err := part(ctx)
		if err != nil {
			return err
		}
		files = append(files, made...)
	}
	if err := store(dir, files); err != nil {
		return err
	}
	fmt.Fprintf(r.Log, "Version %s is in %s\n", b.Version, dir)
	return nil
}

func (r Release) version() (string, error) {
	version := r.Version
	if version == "" {
		chart, err := r.chart(images.Operators[0])
		if err != nil {
			return "", err
		}
		version = chart.Version
	}
	bare := strings.TrimPrefix(version, "v")
	if len(bare) > maxVersion || !semanticVersion.MatchString(bare) {
		return "", fmt.Errorf("VERSION %q must be like 1.2.3 or 1.2.3-rc.1, in at most %d characters", version, maxVersion)
	}
	return bare, nil
}

// parsePlatforms keeps the order of allPlatforms, so that the order given does not change an image's digest.
func parsePlatforms(list string) (platforms []platform, err error) {
	wanted := strings.Fields(strings.ReplaceAll(list, ",", " "))
	for _, name := range wanted {
		if !slices.Contains(allPlatforms, name) {
			return nil, fmt.Errorf("PLATFORMS holds %q, which is none of %s", name, strings.Join(allPlatforms, ", "))
		}
	}
	for _, name := range allPlatforms {
		if len(wanted) == 0 || slices.Contains(wanted, name) {
			system, arch, _ := strings.Cut(name, "/")
			platforms = append(platforms, platform{system, arch})
		}
	}
	return platforms, nil
}

func (b builder) linux() []platform {
	return slices.DeleteFunc(slices.Clone(b.platforms), func(p platform) bool { return p.os != "linux" })
}
