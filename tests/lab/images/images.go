// Package images builds container images without a daemon.
package images

import (
	"archive/tar"
	"bytes"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
)

// Recipe describes an image of one layer. The same files always give the same image.
type Recipe struct {
	// Root, if set, is a folder whose whole content goes in.
	Root string
	// Programs maps names in /usr/bin to files on this machine.
	Programs map[string]string
	// Links maps the paths of symbolic links to their targets.
	Links map[string]string

	Entrypoint []string
	User       string
	Labels     map[string]string
}

// Image is a built image and its name.
type Image struct {
	Tag   name.Tag
	image v1.Image
}

// Build makes the image. A reference without a tag is tagged by content, so that a changed image rolls its pods.
func (r Recipe) Build(reference string) (Image, error) {
	layer, err := r.layer()
	if err != nil {
		return Image{}, err
	}
	image, err := mutate.ConfigFile(empty.Image, r.config(runtime.GOARCH))
	if err != nil {
		return Image{}, err
	}
	// The layer goes straight to containerd, so compressing it would only cost time.
	if image, err = mutate.AppendLayers(image, static.NewLayer(layer, types.DockerUncompressedLayer)); err != nil {
		return Image{}, err
	}
	id, err := image.ConfigName()
	if err != nil {
		return Image{}, err
	}
	tag, err := name.NewTag(reference, name.WithDefaultTag(id.Hex[:12]))
	// A tag that was only defaulted would be written as "latest".
	return Image{Tag: tag.Tag(tag.TagStr()), image: image}, err
}

// Write writes the image as an archive that containerd imports.
func (i Image) Write(w io.Writer) error { return tarball.Write(i.Tag, i.image, w) }

// OCI makes the image as a registry should hold it: compressed, and in the OCI format.
func (r Recipe) OCI(architecture string, created time.Time) (v1.Image, error) {
	content, err := r.layer()
	if err != nil {
		return nil, err
	}
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(content)), nil },
		tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
	if err != nil {
		return nil, err
	}
	config := r.config(architecture)
	config.Created = v1.Time{Time: created}
	image, err := mutate.ConfigFile(mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON), config)
	if err != nil {
		return nil, err
	}
	return mutate.Append(image, mutate.Addendum{Layer: layer, History: v1.History{Created: config.Created}})
}

func (r Recipe) config(architecture string) *v1.ConfigFile {
	return &v1.ConfigFile{
		OS: "linux", Architecture: architecture, RootFS: v1.RootFS{Type: "layers"},
		Config: v1.Config{Entrypoint: r.Entrypoint, User: r.User, Labels: r.Labels, Env: []string{"PATH=/usr/sbin:/usr/bin"}},
	}
}

func (r Recipe) layer() ([]byte, error) {
	var buffer bytes.Buffer
	archive := tar.NewWriter(&buffer)
	if r.Root != "" {
		err := filepath.WalkDir(r.Root, func(source string, _ fs.DirEntry, err error) error {
			if err != nil || source == r.Root {
				return err
			}
			return addFile(archive, source[len(r.Root)+1:], source)
		})
		if err != nil {
			return nil, err
		}
	}
	for _, program := range slices.Sorted(maps.Keys(r.Programs)) {
		content, err := os.ReadFile(r.Programs[program])
		if err != nil {
			return nil, err
		}
		if err := add(archive, &tar.Header{Name: path.Join("usr/bin", program), Mode: 0o755}, content); err != nil {
			return nil, err
		}
	}
	for _, link := range slices.Sorted(maps.Keys(r.Links)) {
		if err := add(archive, &tar.Header{Name: link, Typeflag: tar.TypeSymlink, Linkname: r.Links[link], Mode: 0o777}, nil); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return buffer.Bytes(), err
}

// addFile adds a file as root's, with no time stamp.
func addFile(archive *tar.Writer, name, source string) error {
	info, err := os.Lstat(source)
	if err != nil {
		return err
	}
	var target string
	var content []byte
	switch {
	case info.Mode().IsRegular():
		content, err = os.ReadFile(source)
	case info.Mode()&fs.ModeSymlink != 0:
		target, err = os.Readlink(source)
	}
	if err != nil {
		return err
	}
	found, err := tar.FileInfoHeader(info, target)
	if err != nil {
		return err
	}
	return add(archive, &tar.Header{Name: name, Typeflag: found.Typeflag, Linkname: target, Mode: found.Mode}, content)
}

func add(archive *tar.Writer, header *tar.Header, content []byte) error {
	header.Size = int64(len(content))
	if err := archive.WriteHeader(header); err != nil {
		return err
	}
	_, err := archive.Write(content)
	return err
}
