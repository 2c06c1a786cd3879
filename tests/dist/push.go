package dist

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/partial"
	"github.com/google/go-containerregistry/pkg/v1/remote"
	"github.com/google/go-containerregistry/pkg/v1/remote/transport"
)

// artifact is an image or a chart.
type artifact struct {
	repository, tag string
	manifest        remote.Taggable
	// blobs are those that the manifest does not bring along itself.
	blobs []v1.Layer
}

// Push publishes the images and charts of a built release below registry, which is HOST or HOST/PATH. It uses the
// credentials of "docker login", and pushes nothing if the registry has other content under this version.
func Push(ctx context.Context, dir, registry string, log io.Writer) error {
	registry = strings.TrimSuffix(registry, "/")
	// Without a host, the library would push to Docker Hub.
	if host, _, _ := strings.Cut(registry, "/"); strings.Contains(registry, "://") || (host != "localhost" && !strings.ContainsAny(host, ".:")) {
		return errors.New("REGISTRY must be a host and maybe a path, such as registry.example.com/switchyard")
	}
	scratch, err := os.MkdirTemp("", "switchyard-push")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	artifacts, err := readArtifacts(dir, scratch)
	if err != nil {
		return err
	}

	options := []remote.Option{remote.WithContext(ctx), remote.WithAuthFromKeychain(authn.DefaultKeychain)}
	tags := make([]name.Tag, len(artifacts))
	for i, a := range artifacts {
		if tags[i], err = name.NewTag(registry + "/" + a.repository + ":" + a.tag); err != nil {
			return fmt.Errorf("REGISTRY: %w", err)
		}
		if err := a.checkUnchanged(tags[i], options); err != nil {
			return err
		}
	}
	for i, a := range artifacts {
		digest, err := a.push(tags[i], options)
		if err != nil {
			return fmt.Errorf("pushing %s: %w", tags[i], err)
		}
		fmt.Fprintf(log, "Pushed %s@%s\n", tags[i], digest)
	}
	return nil
}

// readArtifacts returns the images before the charts, so that a published chart can always be installed.
func readArtifacts(dir, scratch string) ([]artifact, error) {
	listed, err := readChecksums(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf(`%s holds no release: run "make dist" first`, dir)
	}
	if err != nil {
		return nil, err
	}
	var images, charts []artifact
	for _, entry := range listed {
		f, err := entry.read(dir)
		if err != nil {
			return nil, err
		}
		var a artifact
		switch {
		case strings.HasSuffix(f.name, imageSuffix):
			a, err = imageArtifact(f, scratch)
			images = append(images, a)
		case strings.HasSuffix(f.name, chartSuffix):
			a, err = chartArtifact(f)
			charts = append(charts, a)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.name, err)
		}
	}
	if len(images) == 0 {
		return nil, fmt.Errorf("%s holds no image: build it with a Linux platform in PLATFORMS", dir)
	}
	return append(images, charts...), nil
}

// checkUnchanged refuses to move a tag, since nodes that have the old image would never pull the new one.
func (a artifact) checkUnchanged(tag name.Tag, options []remote.Option) error {
	digest, err := partial.Digest(a.manifest)
	if err != nil {
		return err
	}
	present, err := remote.Head(tag, options...)
	// Registries deny a repository that does not exist yet in many ways, and the push reports a true refusal.
	if _, answered := errors.AsType[*transport.Error](err); answered {
		return nil
	}
	if err == nil && present.Digest != digest {
		err = fmt.Errorf("%s exists with other content: build with a new VERSION, or delete it there", tag)
	}
	return err
}

func (a artifact) push(tag name.Tag, options []remote.Option) (v1.Hash, error) {
	for _, blob := range a.blobs {
		if err := remote.WriteLayer(tag.Context(), blob, options...); err != nil {
			return v1.Hash{}, err
		}
	}
	if err := remote.Push(tag, a.manifest, options...); err != nil {
		return v1.Hash{}, err
	}
	return partial.Digest(a.manifest)
}
