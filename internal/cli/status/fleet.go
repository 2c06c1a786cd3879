package status

import (
	"cmp"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/types"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Fleet is the verb's result. Its JSON is an interface: fields are only ever added, and no list is null.
type Fleet struct {
	// Namespace is absent for all namespaces.
	Namespace string `json:"namespace,omitempty"`
	// Ready is true if every installed kind could be listed, and every resource is Ready.
	Ready bool `json:"ready"`
	// Clusters starts with the management cluster.
	Clusters []Cluster `json:"clusters"`
	// Forbidden are the kinds that the user may not list, and NotInstalled those that the cluster lacks.
	Forbidden    []string `json:"forbidden"`
	NotInstalled []string `json:"notInstalled"`
}

// Cluster holds the resources that act on one cluster, by namespace, kind and name.
type Cluster struct {
	// Name is empty for the management cluster, which has no registration.
	Name         string         `json:"name"`
	Registration Registration   `json:"registration,omitempty"`
	Resources    []kinds.Report `json:"resources"`
}

// Registration says whether a target cluster has its Secret.
type Registration string

// A registration is Unknown to a user who may not list the Secrets.
const (
	Present Registration = "Present"
	Missing Registration = "Missing"
	Unknown Registration = "Unknown"
)

func (o *observation) fleet() Fleet {
	fleet := Fleet{Namespace: o.namespace, Ready: true, Forbidden: []string{}, NotInstalled: []string{}}
	byCluster := map[string][]kinds.Report{"": nil}
	for _, name := range o.registered {
		byCluster[name] = nil
	}
	// A config goes where its target is. Targets are listed first.
	clusterOfTarget := map[types.NamespacedName]string{}
	for _, l := range o.listings {
		switch {
		case l.forbidden:
			fleet.Ready, fleet.Forbidden = false, append(fleet.Forbidden, l.kind)
		case l.notInstalled:
			fleet.NotInstalled = append(fleet.NotInstalled, l.kind)
		}
		for _, r := range slices.SortedFunc(slices.Values(l.resources), func(a, b placed) int { return cmp.Compare(a.Name, b.Name) }) {
			switch r.Kind {
			case v1.KindTarget:
				clusterOfTarget[types.NamespacedName{Namespace: r.Namespace, Name: r.Name}] = r.cluster
			case v1.KindConfig:
				r.cluster = clusterOfTarget[types.NamespacedName{Namespace: r.Namespace, Name: r.Target}]
			}
			byCluster[r.cluster] = append(byCluster[r.cluster], r.Report)
			fleet.Ready = fleet.Ready && r.State == kinds.Ready
		}
	}
	for _, name := range slices.Sorted(maps.Keys(byCluster)) {
		resources := append([]kinds.Report{}, byCluster[name]...)
		slices.SortStableFunc(resources, func(a, b kinds.Report) int { return cmp.Compare(a.Namespace, b.Namespace) })
		fleet.Clusters = append(fleet.Clusters, Cluster{Name: name, Registration: o.registration(name), Resources: resources})
	}
	return fleet
}

func (o *observation) registration(cluster string) Registration {
	switch {
	case cluster == "":
		return ""
	case o.registrationsHidden:
		return Unknown
	case slices.Contains(o.registered, cluster):
		return Present
	default:
		return Missing
	}
}
