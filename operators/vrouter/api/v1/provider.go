package v1

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// ProviderType is spec.provider.type, or its default. The settings of any other provider are ignored.
func (t *VRouterTarget) ProviderType() ProviderType {
	return cmp.Or(t.Spec.Provider.Type, ProviderKubeVirt)
}

// RouterID is equal for all targets that name the same router in the same way, whatever their own names.
func (t *VRouterTarget) RouterID() string {
	switch t.ProviderType() {
	case ProviderProxmox:
		return t.proxmoxRouterID()
	case ProviderVRouterDaemon:
		return t.daemonRouterID()
	default:
		return t.kubeVirtRouterID()
	}
}

// Validate holds the rules that admission and the controllers share.
func (t *VRouterTarget) Validate() field.ErrorList {
	path := field.NewPath("spec", "provider")
	switch t.ProviderType() {
	case ProviderProxmox:
		return t.validateProxmox(path.Child("proxmox"))
	case ProviderVRouterDaemon:
		return t.validateDaemon(path.Child("daemon"))
	default:
		return t.validateKubeVirt(path.Child("kubevirt"))
	}
}

func (t *VRouterTarget) kubeVirtRouterID() string {
	if secret := t.Kubeconfig(); secret != nil {
		// No registered cluster has a colon in its name.
		return KubeVirtRouterID("secret:"+t.Namespace+":"+secret.Name+":"+secret.Key, t.VM())
	}
	return KubeVirtRouterID(t.TargetCluster(), t.VM())
}

// KubeVirtRouterID is the RouterID of a VM on a cluster.
func KubeVirtRouterID(cluster string, vm types.NamespacedName) string {
	return string(ProviderKubeVirt) + "/" + cluster + "/" + vm.String()
}

func (t *VRouterTarget) validateKubeVirt(path *field.Path) field.ErrorList {
	vm := t.VM()
	if t.Spec.Provider.KubeVirt == nil {
		return field.ErrorList{field.Required(path, "provider.kubevirt must be set when type is kubevirt")}
	}
	if vm.Name == "" {
		return field.ErrorList{field.Required(path.Child("name"), "provider.kubevirt.name must be set when type is kubevirt")}
	}
	var errs field.ErrorList
	if t.Kubeconfig() != nil && t.TargetCluster() != "" {
		errs = append(errs, field.Forbidden(path.Child("kubeconfig"), OneWayToCluster))
	}
	errs = append(errs, invalidName(path.Child("name"), vm.Name, validation.IsDNS1123Subdomain)...)
	return append(errs, invalidName(path.Child("namespace"), vm.Namespace, validation.IsDNS1123Label)...)
}

func (t *VRouterTarget) proxmoxRouterID() string {
	vm := t.Spec.Provider.Proxmox
	if vm == nil || !vm.ClusterRef.Within(t.Namespace) {
		// It reaches no router, so it must not claim another target's.
		return string(ProviderProxmox) + "/" + t.Namespace + "/" + t.Name
	}
	return ProxmoxRouterID(types.NamespacedName{Namespace: t.Namespace, Name: vm.ClusterRef.Name}, vm.VMID)
}

// ProxmoxRouterID is the RouterID of a VM behind a ProxmoxCluster.
func ProxmoxRouterID(cluster types.NamespacedName, vmid int32) string {
	return fmt.Sprintf("%s/%s/%d", ProviderProxmox, cluster, vmid)
}

func (t *VRouterTarget) validateProxmox(path *field.Path) field.ErrorList {
	vm := t.Spec.Provider.Proxmox
	if vm == nil {
		return field.ErrorList{field.Required(path, "provider.proxmox must be set when type is proxmox")}
	}
	var errs field.ErrorList
	if vm.VMID <= 0 {
		errs = append(errs, field.Invalid(path.Child("vmid"), vm.VMID, "must be greater than zero"))
	}
	ref := Reference{NameRef: vm.ClusterRef, Kind: KindProxmoxCluster, Field: path.Child("clusterRef")}
	errs = append(errs, ref.validate(t.Namespace)...)
	return append(errs, t.forbidTargetCluster()...)
}

// forbidTargetCluster is for the providers whose routers are on no Kubernetes cluster.
func (t *VRouterTarget) forbidTargetCluster() field.ErrorList {
	if t.TargetCluster() == "" {
		return nil
	}
	return field.ErrorList{field.Forbidden(field.NewPath("spec", "targetClusterRef"), "must not be set when type is "+string(t.ProviderType()))}
}

func invalidName(path *field.Path, name string, check func(string) []string) field.ErrorList {
	if problems := check(name); len(problems) > 0 {
		return field.ErrorList{field.Invalid(path, name, strings.Join(problems, "; "))}
	}
	return nil
}
