package target

import (
	"fmt"
	"net/http"
	"strings"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"sigs.k8s.io/controller-runtime/pkg/client/apiutil"
)

// mapper remembers just the kinds that it is asked for. The usual one holds all of a cluster's kinds, which is a
// quarter of an idle cluster's memory, and searches them all for every read from a cache.
type mapper struct {
	// RESTMapper takes the other questions, and holds nothing until one comes.
	meta.RESTMapper
	discovery *discovery.DiscoveryClient

	mu    sync.RWMutex
	known map[schema.GroupVersionKind]*meta.RESTMapping
}

// NewMapper is a MapperProvider.
func NewMapper(config *rest.Config, client *http.Client) (meta.RESTMapper, error) {
	bounded := forDiscovery(client)
	whole, err := apiutil.NewDynamicRESTMapper(config, bounded)
	if err != nil {
		return nil, err
	}
	m := &mapper{RESTMapper: whole, known: map[schema.GroupVersionKind]*meta.RESTMapping{}}
	m.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(config, bounded)
	return m, err
}

// RESTMapping asks again for a kind that was missing, so it finds one that is installed later.
func (m *mapper) RESTMapping(kind schema.GroupKind, versions ...string) (*meta.RESTMapping, error) {
	if len(versions) != 1 || versions[0] == "" {
		return m.RESTMapper.RESTMapping(kind, versions...)
	}
	gvk := kind.WithVersion(versions[0])
	m.mu.RLock()
	mapping := m.known[gvk]
	m.mu.RUnlock()
	if mapping != nil {
		return mapping, nil
	}
	mapping, err := m.discover(gvk)
	if err == nil {
		m.mu.Lock()
		defer m.mu.Unlock()
		m.known[gvk] = mapping
	}
	return mapping, err
}

func (m *mapper) discover(gvk schema.GroupVersionKind) (*meta.RESTMapping, error) {
	missing := &meta.NoKindMatchError{GroupKind: gvk.GroupKind(), SearchedVersions: []string{gvk.Version}}
	served, err := m.discovery.ServerResourcesForGroupVersion(gvk.GroupVersion().String())
	if apierrors.IsNotFound(err) {
		return nil, missing
	}
	if err != nil {
		return nil, fmt.Errorf("listing the kinds of %s: %w", gvk.GroupVersion(), err)
	}
	for _, resource := range served.APIResources {
		// A cache of several namespaces asks for the scope of a list's kind.
		if resource.Kind != gvk.Kind && resource.Kind+"List" != gvk.Kind || strings.Contains(resource.Name, "/") {
			continue
		}
		mapping := &meta.RESTMapping{Resource: gvk.GroupVersion().WithResource(resource.Name), GroupVersionKind: gvk, Scope: meta.RESTScopeRoot}
		if resource.Namespaced {
			mapping.Scope = meta.RESTScopeNamespace
		}
		return mapping, nil
	}
	return nil, missing
}
