package hub

import (
	"errors"
	"fmt"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const corefile = `.:53 {
  bind %s
  errors
  kubernetes cluster.local in-addr.arpa {
    kubeconfig %q lab
    ttl 1
  }
}
`

// auditPolicy records what outlives no request: the URL of each exec, and each write of a router's resources or an Event.
const auditPolicy = `apiVersion: audit.k8s.io/v1
kind: Policy
omitStages: [RequestReceived, ResponseStarted]
omitManagedFields: true
rules:
  - level: Metadata
    resources: [{resources: [pods/exec, pods/portforward]}]
  - level: Request
    verbs: [create, update, patch]
    resources: [{group: vrouter.kojuro.date}, {group: events.k8s.io}]
`

// controlPlane lists the processes of a cluster that run on no node.
func controlPlane(dir site.Dir, cluster site.Cluster) ([]machine.Daemon, error) {
	credential := func(name string) string { return dir.Credential(cluster, name) }
	admin := credential("admin.conf")
	etcd := "http://" + cluster.EtcdHost() + ":2379"
	dns, audit := dir.State(cluster.Name, "Corefile"), dir.State(cluster.Name, "audit.yaml")

	daemon := func(afterPath, program string, args ...string) machine.Daemon {
		d := machine.Daemon{Log: dir.Logs(cluster.Name, program+".log"), Command: append([]string{dir.Program(program)}, args...)}
		if afterPath != "" {
			d.After = machine.APIReady(admin, afterPath)
		}
		return d
	}
	err := errors.Join(
		site.WriteFile(dns, fmt.Appendf(nil, corefile, cluster.Address(), admin), 0o644),
		site.WriteFile(audit, []byte(auditPolicy), 0o644))
	return []machine.Daemon{
		daemon("", "etcd",
			"--data-dir="+dir.State(cluster.Name, "etcd"),
			"--unsafe-no-fsync",
			"--log-level=warn",
			"--listen-client-urls="+etcd,
			"--advertise-client-urls="+etcd,
			"--listen-peer-urls=http://"+cluster.EtcdHost()+":2380"),
		daemon("", "kube-apiserver",
			"--etcd-servers="+etcd,
			"--bind-address="+cluster.Address(),
			"--advertise-address="+cluster.Address(),
			"--service-cluster-ip-range="+cluster.ServiceCIDR(),
			"--tls-cert-file="+credential("apiserver.crt"),
			"--tls-private-key-file="+credential("apiserver.key"),
			"--client-ca-file="+credential("ca.crt"),
			"--authorization-mode=Node,RBAC",
			"--enable-admission-plugins=NodeRestriction,OwnerReferencesPermissionEnforcement",
			"--allow-privileged",
			"--audit-policy-file="+audit,
			"--audit-log-path="+dir.Logs(cluster.Name, "audit.log"),
			"--service-account-issuer=https://kubernetes.default.svc",
			"--service-account-key-file="+credential("accounts.key"),
			"--service-account-signing-key-file="+credential("accounts.key"),
			"--kubelet-client-certificate="+credential("admin.crt"),
			"--kubelet-client-key="+credential("admin.key"),
			"--kubelet-certificate-authority="+credential("ca.crt"),
			// The hub resolves no node name and has no kube-proxy, so kubelets and webhooks are called by address.
			"--kubelet-preferred-address-types=InternalIP",
			"--enable-aggregator-routing"),
		daemon("/readyz", "kube-controller-manager",
			"--kubeconfig="+credential("controller-manager.conf"),
			"--secure-port=0",
			"--leader-elect=false",
			"--use-service-account-credentials",
			"--root-ca-file="+credential("ca.crt"),
			"--service-account-private-key-file="+credential("accounts.key"),
			"--flex-volume-plugin-dir="+dir.State(cluster.Name, "flex"),
			"--kube-api-qps=200",
			"--kube-api-burst=400"),
		daemon("/readyz", "kube-scheduler", "--kubeconfig="+credential("scheduler.conf"), "--secure-port=0", "--leader-elect=false"),
		daemon("/readyz", "coredns", "-conf", dns),
		daemon("/apis/cert-manager.io/v1/clusterissuers/ovn-ca", "certmanager", "-kubeconfig", admin),
		{
			Log:     dir.Logs(cluster.Name, "volumes.log"),
			Command: stageCommand(dir, stageVolumes, cluster.Name),
			After:   machine.APIReady(admin, "/readyz"),
		},
	}, err
}
