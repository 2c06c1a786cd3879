package reconcile

import (
	"sync"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/resourceversion"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

// WriteLog remembers writes to objects of one kind until the cache shows them. A pass on an older copy would repeat work.
// The zero value is ready.
type WriteLog struct {
	mu       sync.Mutex
	versions map[types.NamespacedName]string
}

// Record takes an object as the API server has returned it.
func (w *WriteLog) Record(obj client.Object) {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.versions == nil {
		w.versions = map[types.NamespacedName]string{}
	}
	w.versions[client.ObjectKeyFromObject(obj)] = obj.GetResourceVersion()
}

// IsNewerThan reports whether the cache has yet to see the object's last recorded version.
func (w *WriteLog) IsNewerThan(cached client.Object) bool {
	w.mu.Lock()
	defer w.mu.Unlock()
	key := client.ObjectKeyFromObject(cached)
	written, ok := w.versions[key]
	if !ok {
		return false
	}
	if order, err := resourceversion.CompareResourceVersion(cached.GetResourceVersion(), written); err != nil || order < 0 {
		return true
	}
	delete(w.versions, key)
	return false
}

func (w *WriteLog) forget(key types.NamespacedName) {
	w.mu.Lock()
	defer w.mu.Unlock()
	delete(w.versions, key)
}
