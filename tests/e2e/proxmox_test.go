//go:build e2e

package e2e

import (
	"net/http"
	"os"
	"slices"
	"strings"

	"github.com/google/uuid"
	corev1 "k8s.io/api/core/v1"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/proxmox"
)

var proxmoxCases = []contractCase{
	{"an apply makes only good calls on few connections", callsOfAnApply},
	{"the second endpoint stands in for the first", endpointFailover},
	{"an exec whose reply is lost is not sent again", lostExecReply},
	{"a rotated token counts once it is in the Secret", rotatedToken},
	{"a wrong CA is refused unless verification is off", wrongCA},
	{"without checkGuestUptime only a restart of the VM counts", uptimeDecides},
}

func migrateProxmox(r *trial, settled func()) {
	defer func() { must(r.T, fleet.Lab.Proxmox().Migrate(r.Context(), r.router.VMID, site.PVE2.Name)) }()
	for _, node := range []string{site.PVE1.Name, site.PVE2.Name} {
		must(r.T, fleet.Lab.Proxmox().Migrate(r.Context(), r.router.VMID, node))
		settled()
		if got := r.probe(vrouterv1.ReasonRouterReady).Status.ProxmoxNode; got != node {
			r.Fatalf("the VM is on %s, and its target says %q", node, got)
		}
	}
}

func (r *trial) takeCalls() []proxmox.Call {
	r.Helper()
	calls, err := fleet.Lab.Proxmox().TakeCalls(r.Context())
	must(r.T, err)
	return calls
}

// sync has the operator list the VMs until it goes as expected.
func (r *trial) sync(reason string, words ...string) *vrouterv1.ProxmoxCluster {
	r.Helper()
	return awaitPass[*vrouterv1.ProxmoxCluster](r.T, demo.Proxmox, vrouterv1.ConditionSynced, reason, words...)
}

func (r *trial) editCluster(change func(*vrouterv1.ProxmoxClusterSpec)) (undo func()) {
	r.Helper()
	cluster := &vrouterv1.ProxmoxCluster{ObjectMeta: inDemo(demo.Proxmox)}
	var before vrouterv1.ProxmoxClusterSpec
	edit(r.T, fleet.Management, cluster, func() { before = *cluster.Spec.DeepCopy(); change(&cluster.Spec) })
	return func() { edit(r.T, fleet.Management, cluster, func() { cluster.Spec = before }) }
}

func (r *trial) setCredential(key string, value []byte) {
	r.Helper()
	secret := &corev1.Secret{ObjectMeta: inDemo(site.ProxmoxSecret)}
	edit(r.T, fleet.Management, secret, func() { secret.Data[key] = value })
}

func (r *trial) restoreCredentials() { must(r.T, fleet.Lab.RestoreProxmoxCredentials(r.Context())) }

func callsOfAnApply(r *trial) {
	if vms := r.sync(vrouterv1.ReasonSyncSucceeded).Status.VMs; vms == nil || *vms != 1 {
		r.Errorf("there is one VM beside the container, and the status counts %v", vms)
	}
	r.takeCalls()
	r.apply()
	r.expectRest()
	calls, connections := r.takeCalls(), map[int]bool{}
	for _, call := range calls {
		connections[call.Connection] = true
		if call.Status != http.StatusOK || strings.Contains(strings.Join(call.Command, " "), r.mark) {
			r.Errorf("a call failed, or has the config in a command line: %+v", call)
		}
	}
	// The controllers of the cluster, the target and the config may each be in a call.
	if len(connections) == 0 || len(connections) > 3 {
		r.Errorf("%d calls came on %d connections", len(calls), len(connections))
	}
}

func endpointFailover(r *trial) {
	pve := fleet.Lab.Proxmox()
	defer func() {
		must(r.T, pve.BringUp(r.Context(), site.PVE1.Name))
		must(r.T, pve.BringUp(r.Context(), site.PVE2.Name))
	}()
	release := r.writeAndHold()
	must(r.T, pve.TakeDown(r.Context(), site.PVE1.Name))
	release()
	r.expectAppliedOnce()
	if active := r.sync(vrouterv1.ReasonSyncSucceeded).Status.ActiveEndpoint; active != "https://"+site.PVE2.APIAddress() {
		r.Errorf("the active endpoint is %q", active)
	}
	r.apply()

	must(r.T, pve.TakeDown(r.Context(), site.PVE2.Name))
	r.sync(vrouterv1.ReasonSyncFailed, site.PVE1.Address, site.PVE2.Address)
	if running := r.probe(vrouterv1.ReasonProviderUnavailable).Status.VMRunning; running != nil {
		r.Errorf("with no endpoint up, vmRunning is %t", *running)
	}
	// The first node answers again, but cannot reach the VM's.
	must(r.T, pve.BringUp(r.Context(), site.PVE1.Name))
	r.sync(vrouterv1.ReasonSyncSucceeded)
	r.probe(vrouterv1.ReasonProviderUnavailable, "595")
	must(r.T, pve.BringUp(r.Context(), site.PVE2.Name))
	r.expectRest()
}

func lostExecReply(r *trial) {
	r.takeCalls()
	// Only the exec that starts the apply names the group that it runs in.
	must(r.T, fleet.Lab.Proxmox().LoseExecReply(r.Context(), "sg vyattacfg"))
	r.apply()
	calls := r.takeCalls()
	lost := slices.IndexFunc(calls, func(call proxmox.Call) bool { return call.Status == 0 })
	if lost < 0 {
		r.Fatalf("no reply was lost: %+v", calls)
	}
	for _, call := range calls[lost+1:] {
		if slices.Equal(call.Command, calls[lost].Command) {
			r.Errorf("it was sent again: %+v", call)
		}
	}
}

func rotatedToken(r *trial) {
	defer r.restoreCredentials()
	token := proxmox.OperatorToken(site.ProxmoxTokenID, uuid.NewString())
	must(r.T, fleet.Lab.Proxmox().SetToken(r.Context(), token))
	r.sync(vrouterv1.ReasonUnauthorized, "401")
	r.probe(vrouterv1.ReasonProviderUnavailable, "401")
	r.write()
	r.awaitConfig(vrouterv1.ReasonProviderUnavailable)

	r.setCredential(vrouterv1.KeyProxmoxTokenSecret, []byte(token.Secret))
	r.sync(vrouterv1.ReasonSyncSucceeded)
	r.probe(vrouterv1.ReasonRouterReady)
	r.expectAppliedOnce()

	token.Privileges = []string{proxmox.PrivilegeAudit}
	must(r.T, fleet.Lab.Proxmox().SetToken(r.Context(), token))
	r.probe(vrouterv1.ReasonProviderUnavailable, "403", proxmox.PrivilegeMonitor)
	r.restoreCredentials()
	r.sync(vrouterv1.ReasonSyncSucceeded)
	r.expectRest()
}

func wrongCA(r *trial) {
	defer r.restoreCredentials()
	another, err := os.ReadFile(fleet.Lab.Dir.Credential(site.Management, "ca.crt"))
	must(r.T, err)
	r.setCredential("ca.crt", another)
	r.sync(vrouterv1.ReasonSyncFailed, "unknown authority")
	r.probe(vrouterv1.ReasonProviderUnavailable, "unknown authority")

	undo := r.editCluster(func(spec *vrouterv1.ProxmoxClusterSpec) { spec.CASecretRef, spec.InsecureSkipTLSVerify = nil, true })
	defer undo()
	r.sync(vrouterv1.ReasonSyncSucceeded)
	r.expectRest()
	r.restoreCredentials()
	undo()
	r.sync(vrouterv1.ReasonSyncSucceeded)
	r.expectRest()
}

func uptimeDecides(r *trial) {
	pve := fleet.Lab.Proxmox()
	defer func() { must(r.T, pve.Start(r.Context(), r.router.VMID)) }()
	defer r.editCluster(func(spec *vrouterv1.ProxmoxClusterSpec) { spec.CheckGuestUptime = new(false) })()
	r.sync(vrouterv1.ReasonSyncSucceeded)
	// A comparison for drift would look into the guest too.
	defer r.editConfig(func(spec *vrouterv1.VRouterConfigSpec) { spec.Drift.Policy = "" })
	r.apply(unsaved, func(spec *vrouterv1.VRouterConfigSpec) { spec.Drift.Policy = vrouterv1.DriftIgnore })
	r.expectRest()

	r.takeCalls()
	r.reboot()
	r.sync(vrouterv1.ReasonSyncSucceeded)
	r.expectRest()
	for _, call := range r.takeCalls() {
		if strings.Contains(call.Path, "/agent/") && !strings.HasSuffix(call.Path, "/ping") {
			r.Fatalf("the guest was looked into: %+v", call)
		}
	}

	must(r.T, pve.Stop(r.Context(), r.router.VMID))
	r.sync(vrouterv1.ReasonSyncSucceeded)
	if running := r.probe(vrouterv1.ReasonVMNotRunning).Status.VMRunning; running == nil || *running {
		r.Errorf("vmRunning of a stopped VM is %v", running)
	}
	r.awaitBoot(func() error { return pve.Start(r.Context(), r.router.VMID) })
	r.sync(vrouterv1.ReasonSyncSucceeded)
	r.expectBackOnce()
}
