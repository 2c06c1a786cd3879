//go:build e2e

package e2e

import (
	authenticationv1 "k8s.io/api/authentication/v1"
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

var kubeVirtCases = []contractCase{{"a kubeconfig with the documented rights reaches the VM", reachedByKubeconfig}}

// migrateKubeVirt keeps two launcher pods running throughout. The VM is in the older, the newer, and the older again.
func migrateKubeVirt(r *trial, settled func()) {
	home, away := *r.router.Host, site.Target.Nodes()[1]
	second, err := fleet.Lab.AddLauncher(r.Context(), r.router, away)
	must(r.T, err)
	defer func() {
		must(r.T, fleet.Lab.MoveVM(r.Context(), r.router, home))
		must(r.T, fleet.Target.Delete(r.Context(), second))
	}()
	for _, node := range []site.Node{home, away, home} {
		must(r.T, fleet.Lab.MoveVM(r.Context(), r.router, node))
		settled()
	}
}

func reachedByKubeconfig(r *trial) {
	const name, key = "router-access", "kubeconfig"
	account := &corev1.ServiceAccount{ObjectMeta: inDemo(name)}
	for _, obj := range []client.Object{
		account,
		&rbacv1.Role{ObjectMeta: inDemo(name), Rules: []rbacv1.PolicyRule{
			{APIGroups: []string{"kubevirt.io"}, Resources: []string{"virtualmachineinstances"}, Verbs: []string{"get"}},
			{APIGroups: []string{""}, Resources: []string{"pods"}, Verbs: []string{"list"}},
			{APIGroups: []string{""}, Resources: []string{"pods/exec"}, Verbs: []string{"get", "create"}},
		}},
		&rbacv1.RoleBinding{
			ObjectMeta: inDemo(name), RoleRef: rbacv1.RoleRef{Kind: "Role", Name: name},
			Subjects: []rbacv1.Subject{{Kind: "ServiceAccount", Namespace: account.Namespace, Name: name}},
		},
	} {
		defer create(r, fleet.Target, obj)()
	}
	request := &authenticationv1.TokenRequest{}
	must(r.T, fleet.Target.SubResource("token").Create(r.Context(), account, request))
	kubeconfig := func(token string) map[string][]byte {
		config, err := clientcmd.LoadFromFile(fleet.Lab.Dir.Credential(site.Target, "admin.conf"))
		must(r.T, err)
		config.AuthInfos[config.CurrentContext] = &clientcmdapi.AuthInfo{Token: token}
		text, err := clientcmd.Write(*config)
		must(r.T, err)
		return map[string][]byte{key: text}
	}
	secret := &corev1.Secret{ObjectMeta: inDemo(name), Data: kubeconfig("expired")}
	defer create(r, fleet.Management, secret)()

	r.apply()
	target := r.probe(vrouterv1.ReasonRouterReady)
	registered := *target.Spec.DeepCopy()
	defer func() {
		edit(r.T, fleet.Management, target, func() { target.Spec = registered })
		r.probe(vrouterv1.ReasonRouterReady)
		r.passConfig(vrouterv1.ReasonApplied)
	}()
	edit(r.T, fleet.Management, target, func() {
		target.Spec.TargetClusterRef = nil
		target.Spec.Provider.KubeVirt.Kubeconfig = &vrouterv1.KubeconfigRef{SecretRef: vrouterv1.SecretKeyRef{Name: name, Key: key}}
	})
	r.probe(vrouterv1.ReasonProviderUnavailable, name)
	r.write()
	r.awaitConfig(vrouterv1.ReasonProviderUnavailable)

	edit(r.T, fleet.Management, secret, func() { secret.Data = kubeconfig(request.Status.Token) })
	r.probe(vrouterv1.ReasonRouterReady)
	r.expectAppliedOnce()
}

func create(r *trial, c client.Client, obj client.Object) (remove func()) {
	r.Helper()
	must(r.T, c.Create(r.Context(), obj))
	return func() { must(r.T, c.Delete(r.Context(), obj)) }
}
