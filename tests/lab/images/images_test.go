package images

import (
	"archive/tar"
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"

	"github.com/switchyard-operators/switchyard/internal/common/testenv"
)

func TestImageIsTaggedByContentAndReadsBack(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "file")
	build := func(content string, modified time.Time) Image {
		testenv.Must(t, errors.Join(os.WriteFile(file, []byte(content), 0o644), os.Chtimes(file, modified, modified)))
		image, err := Recipe{Root: root, Programs: map[string]string{"tool": file}, Links: map[string]string{"bin": "usr/bin"}}.Build("lab.invalid/tool")
		testenv.Must(t, err)
		return image
	}
	first, touched, changed := build("a", time.Unix(1, 0)), build("a", time.Unix(2, 0)), build("b", time.Unix(1, 0))
	if first.Tag.Name() != touched.Tag.Name() || first.Tag.Name() == changed.Tag.Name() {
		t.Errorf("tags: %s, touched %s, changed %s", first.Tag, touched.Tag, changed.Tag)
	}

	var archive bytes.Buffer
	testenv.Must(t, first.Write(&archive))
	tag, err := name.NewTag(first.Tag.Name())
	testenv.Must(t, err)
	read, err := tarball.Image(func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(archive.Bytes())), nil }, &tag)
	testenv.Must(t, err)
	var names []string
	files := tar.NewReader(mutate.Extract(read))
	for header, err := files.Next(); err == nil; header, err = files.Next() {
		names = append(names, header.Name)
	}
	if !slices.Equal(names, []string{"file", "usr/bin/tool", "bin"}) {
		t.Errorf("the image holds %v", names)
	}
}
