package dist

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"
	"time"
)

// epoch is the time of everything in a release.
var epoch = time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)

// file is one of a release, or one in an archive.
type file struct {
	name       string
	content    []byte
	executable bool
}

// readTree returns a folder's files in order, less hidden ones such as those of editors.
func readTree(dir string) (files []file, err error) {
	tree := os.DirFS(dir)
	err = fs.WalkDir(tree, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasPrefix(name, ".") || strings.Contains(name, "/.") {
			return err
		}
		content, err := fs.ReadFile(tree, name)
		files = append(files, file{name: name, content: content})
		return err
	})
	return files, err
}

// tarOf packs files below a folder, which may be empty.
func tarOf(folder string, files ...file) ([]byte, error) {
	var buffer bytes.Buffer
	archive := tar.NewWriter(&buffer)
	for _, f := range files {
		header := &tar.Header{Name: path.Join(folder, f.name), Size: int64(len(f.content)), Mode: 0o644, ModTime: epoch}
		if f.executable {
			header.Mode = 0o755
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(f.content); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return buffer.Bytes(), err
}

func tgzOf(folder string, files ...file) ([]byte, error) {
	plain, err := tarOf(folder, files...)
	if err != nil {
		return nil, err
	}
	var buffer bytes.Buffer
	compressor := gzip.NewWriter(&buffer)
	_, err = compressor.Write(plain)
	err = errors.Join(err, compressor.Close())
	return buffer.Bytes(), err
}

func untar(from io.Reader) (files []file, err error) {
	archive := tar.NewReader(from)
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			return files, nil
		}
		if err != nil {
			return nil, err
		}
		content, err := io.ReadAll(archive)
		if err != nil {
			return nil, err
		}
		files = append(files, file{name: header.Name, content: content, executable: header.Mode&0o111 != 0})
	}
}

func untgz(content []byte) ([]file, error) {
	plain, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return untar(plain)
}

// writeTree writes files into a folder, and never outside it.
func writeTree(dir string, files ...file) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	for _, f := range files {
		if err := errors.Join(root.MkdirAll(path.Dir(f.name), 0o755), root.WriteFile(f.name, f.content, 0o644)); err != nil {
			return err
		}
	}
	return nil
}
