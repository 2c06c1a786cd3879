package child

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// annotationHash records what was last applied. It shows that a field was dropped, which a comparison with the
// stored object cannot tell from a default.
const annotationHash = "switchyard.io/applied-hash"

// manifest is the fields that the operator asks for in a child of any kind.
type manifest struct{ fields unstructured.Unstructured }

func newManifest(obj client.Object) (*manifest, error) {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(obj)
	if err != nil {
		return nil, fmt.Errorf("encoding %s: %w", obj.GetName(), err)
	}
	delete(fields, "status")
	m := &manifest{fields: unstructured.Unstructured{Object: fields}}
	return m, unstructured.SetNestedField(fields, hashOf(fields), "metadata", "annotations", annotationHash)
}

func (m *manifest) encode() ([]byte, error) { return json.Marshal(m.fields.Object) }

// pinTo makes the apply fail if the object has been replaced by another of its name.
func (m *manifest) pinTo(uid types.UID) { m.fields.SetUID(uid) }

// heldBy reports whether the stored object has every field of the manifest.
func (m *manifest) heldBy(stored client.Object) bool {
	fields, err := runtime.DefaultUnstructuredConverter.ToUnstructured(stored)
	if err != nil {
		return false
	}
	// Typed reads drop these two.
	fields["apiVersion"], fields["kind"] = m.fields.GetAPIVersion(), m.fields.GetKind()
	return contains(fields, m.fields.Object)
}

// contains reports whether a JSON value holds another, and perhaps more keys, as the API server's defaults are.
func contains(have, want any) bool {
	switch want := want.(type) {
	case nil:
		return true
	case map[string]any:
		have, _ := have.(map[string]any)
		for key, value := range want {
			if !contains(have[key], value) {
				return false
			}
		}
		return true
	case []any:
		have, _ := have.([]any)
		if len(have) != len(want) {
			return false
		}
		for i := range want {
			if !contains(have[i], want[i]) {
				return false
			}
		}
		return true
	default:
		return have == want
	}
}

func hashOf(value any) string {
	// A text or an API type, typed or not, always encodes.
	text, _ := json.Marshal(value)
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}
