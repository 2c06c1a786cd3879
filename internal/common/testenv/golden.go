package testenv

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"
)

// Golden compares got with the file testdata/NAME. With SWITCHYARD_UPDATE_GOLDEN set, it writes the file instead.
func Golden(t testing.TB, name string, got []byte) {
	t.Helper()
	path := filepath.Join("testdata", name)
	if os.Getenv("SWITCHYARD_UPDATE_GOLDEN") != "" {
		Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
		Must(t, os.WriteFile(path, got, 0o644))
	}
	want, err := os.ReadFile(path)
	Must(t, err)
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("%s differs (-file +got); SWITCHYARD_UPDATE_GOLDEN=1 rewrites it:\n%s", path, diff)
	}
}

// GoldenYAML is Golden for objects, in the file testdata/NAME.yaml.
func GoldenYAML(t testing.TB, name string, objects ...any) {
	t.Helper()
	var documents [][]byte
	for _, obj := range objects {
		document, err := yaml.Marshal(obj)
		Must(t, err)
		documents = append(documents, document)
	}
	Golden(t, name+".yaml", bytes.Join(documents, []byte("---\n")))
}

// Parse reads a value from YAML that has no unknown field.
func Parse[T any](t testing.TB, text string) *T {
	t.Helper()
	obj := new(T)
	Must(t, yaml.UnmarshalStrict([]byte(text), obj))
	return obj
}
