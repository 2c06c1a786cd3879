// Package manifest reads Kubernetes objects from files, and admits them as an API server with Switchyard's CRDs would.
package manifest

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	// Stdin is the path that stands for standard input.
	Stdin = "-"
	// maxFileSize bounds one file, and standard input.
	maxFileSize = 64 << 20
)

// Reader reads files, folders and standard input.
type Reader struct {
	Stdin io.Reader
	// Recursive includes the folders in a folder, but for hidden ones.
	Recursive bool
}

// Read returns the objects at a path, in their order.
func (r Reader) Read(path string) ([]Object, error) {
	if path == Stdin {
		return read("standard input", r.Stdin)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return r.readFolder(path)
	}
	return read(path, file)
}

func (r Reader) readFolder(folder string) ([]Object, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	var objects []Object
	for _, entry := range entries {
		wanted := slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(filepath.Ext(entry.Name())))
		if entry.IsDir() {
			wanted = r.Recursive
		}
		if !wanted || strings.HasPrefix(entry.Name(), ".") {
			continue
		}
		found, err := r.Read(filepath.Join(folder, entry.Name()))
		if err != nil {
			return nil, err
		}
		objects = append(objects, found...)
	}
	return objects, nil
}

func read(name string, source io.Reader) ([]Object, error) {
	data, err := io.ReadAll(io.LimitReader(source, maxFileSize+1))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(data) > maxFileSize {
		return nil, fmt.Errorf("%s: larger than the limit of %d MiB", name, maxFileSize>>20)
	}
	return decode(name, data)
}
