// Package kinds knows the kinds that have a controller: their names, and how one of their objects is doing.
package kinds

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// Object is a resource that has a controller.
type Object interface {
	client.Object
	api.Reconciled
}

// Kind is one reconciled kind.
type Kind struct {
	schema.GroupVersionKind
	Plural, Short string

	object Object
	list   client.ObjectList
	// summary is the condition that reports on the whole resource.
	summary string
}

// The kinds that a verb names.
var (
	Central = Kind{v1alpha1.GroupVersion.WithKind("OVNCentral"), "ovncentrals", "", &v1alpha1.OVNCentral{}, &v1alpha1.OVNCentralList{}, api.ConditionReady}
	Binding = Kind{v1.GroupVersion.WithKind(v1.KindBinding), "vrouterbindings", "vrb", &v1.VRouterBinding{}, &v1.VRouterBindingList{}, api.ConditionReady}
	Target  = Kind{v1.GroupVersion.WithKind(v1.KindTarget), "vroutertargets", "vrt", &v1.VRouterTarget{}, &v1.VRouterTargetList{}, api.ConditionReady}
	Config  = Kind{v1.GroupVersion.WithKind(v1.KindConfig), "vrouterconfigs", "vrc", &v1.VRouterConfig{}, &v1.VRouterConfigList{}, v1.ConditionApplied}
)

// All lists the kinds, in the order in which they are shown.
func All() []Kind {
	ovn, router := v1alpha1.GroupVersion.WithKind, v1.GroupVersion.WithKind
	return []Kind{
		Central,
		{ovn("OVNChassis"), "ovnchassis", "", &v1alpha1.OVNChassis{}, &v1alpha1.OVNChassisList{}, api.ConditionReady},
		{ovn("OVNRestore"), "ovnrestores", "", &v1alpha1.OVNRestore{}, &v1alpha1.OVNRestoreList{}, api.ConditionReady},
		{router(v1.KindDaemon), "vrouterdaemons", "vrd", &v1.VRouterDaemon{}, &v1.VRouterDaemonList{}, api.ConditionReady},
		{router(v1.KindProxmoxCluster), "proxmoxclusters", "pxc", &v1.ProxmoxCluster{}, &v1.ProxmoxClusterList{}, v1.ConditionSynced},
		Binding,
		Target,
		Config,
	}
}

// Suspendable lists the kinds that have spec.suspend.
func Suspendable() []Kind {
	return slices.DeleteFunc(All(), func(k Kind) bool {
		_, ok := k.object.(api.Suspendable)
		return !ok
	})
}

// New returns an empty object.
func (k Kind) New() Object { return k.object.DeepCopyObject().(Object) } //nolint:forcetypeassert // a copy has the same type

// List is an empty list, to be copied and not filled.
func (k Kind) List() client.ObjectList { return k.list }

// Singular is the kind's name on a command line.
func (k Kind) Singular() string { return strings.ToLower(k.Kind) }

// find takes a kind in any of the spellings that kubectl takes.
func find(among []Kind, word string) (Kind, error) {
	name, group, _ := strings.Cut(strings.ToLower(word), ".")
	var known []string
	for _, k := range among {
		if name != "" && slices.Contains([]string{k.Singular(), k.Plural, k.Short}, name) &&
			slices.Contains([]string{"", k.Group, k.Version + "." + k.Group}, group) {
			return k, nil
		}
		known = append(known, strings.TrimSuffix(k.Singular()+" ("+k.Short+")", " ()"))
	}
	return Kind{}, fmt.Errorf("%q is not a kind that this command takes: %s", word, strings.Join(known, ", "))
}
