//go:build e2e

package e2e

import (
	"context"
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/vyos"
)

// provider is one way to reach a router. Its router is in docs/examples.
type provider struct {
	name   string
	router site.Router
	// cutAgent keeps the operator from the agent on the router, and leaves the router running.
	cutAgent func(*trial) (mend func())
	// dialsIn is true if the agent dials a daemon. Such an agent confirms each change, and without it the router counts
	// as stopped.
	dialsIn bool
	// migrate moves the running router away and back, and calls settled at each stage. It is nil if that cannot move.
	migrate func(r *trial, settled func())
	// own are the cases that only this provider has.
	own []contractCase
}

var providers = []provider{
	{name: "kubevirt-local", router: site.RouterA, cutAgent: cutGuestAgent},
	{name: "kubevirt-registered", router: site.RouterB, cutAgent: cutGuestAgent, migrate: migrateKubeVirt, own: kubeVirtCases},
	{name: "proxmox", router: site.RouterP, cutAgent: cutGuestAgent, migrate: migrateProxmox, own: proxmoxCases},
	{name: "daemon", router: site.RouterC, cutAgent: stopAgent, dialsIn: true, own: daemonCases},
}

// contractCase starts on a router at rest, leaves it so, and rests on no other case.
type contractCase struct {
	name string
	run  func(*trial)
}

func (p provider) cases() []contractCase {
	cases := []contractCase{
		{"an apply is one commit and a no-op is none", applyAndNoOp},
		{"shell syntax and non-ASCII arrive as text", textArrives},
		{"a config past the size limits arrives whole", largeConfigArrives},
		{"a rejected line changes nothing", rejectedLine},
		{"a commit that fails in one subtree is undone", failedCommit},
		{"a held lock is waited out", heldLock},
		{"a failed save is told and can be retried", failedSave},
		{"a reboot brings back an unsaved config once", rebootBringsBack},
		{"a loss of the agent brings no apply", p.lossOfAgent},
	}
	if p.migrate != nil {
		cases = append(cases, contractCase{"a live migration brings no apply", p.liveMigration})
	}
	return slices.Concat(cases, p.own)
}

func TestProviderContract(t *testing.T) {
	defer borrowRouters(t)()
	// t.Parallel would run only as many as there are cores.
	var lanes sync.WaitGroup
	for _, p := range providers {
		lanes.Go(func() {
			t.Run(p.name, func(t *testing.T) {
				for _, c := range p.cases() {
					if !t.Run(c.name, func(t *testing.T) { c.run(newTrial(t, p.router)) }) {
						return
					}
				}
			})
		})
	}
	if lanes.Wait(); !t.Failed() {
		t.Run("an operator killed in mid-apply changes each router once", operatorKilled)
	}
}

// borrowRouters suspends the examples' bindings. Once they resume, each router must be as it was.
func borrowRouters(t *testing.T) (giveBack func()) {
	suspend := func(suspended bool) {
		for _, p := range providers {
			binding := &vrouterv1.VRouterBinding{ObjectMeta: inDemo(p.router.Binding)}
			await(t, "the webhook to answer", func(ctx context.Context) error {
				return fleet.Management.Patch(ctx, binding, client.RawPatch(client.Merge.Type(), fmt.Appendf(nil, `{"spec":{"suspend":%t}}`, suspended)))
			})
			if suspended {
				awaitCondition[*vrouterv1.VRouterBinding](t, binding.Name, api.ConditionSuspended, api.ReasonSuspended)
			}
		}
	}
	configs := func() (texts []string) {
		for _, p := range providers {
			texts = append(texts, runningConfig(t, p.router.Name), on(t, p.router.Name, "cat", "/config/config.boot"))
		}
		return texts
	}
	before := configs()
	suspend(true)
	return func() {
		suspend(false)
		await(t, "the routers to be as they were", func(context.Context) error {
			if diff := cmp.Diff(before, configs()); diff != "" {
				return fmt.Errorf("they differ:\n%s", diff)
			}
			return nil
		})
		must(t, fleet.ApplyExamples(t.Context()))
	}
}

func applyAndNoOp(r *trial) {
	r.apply()
	r.expectRest()

	r.apply(func(spec *vrouterv1.VRouterConfigSpec) { spec.Commands = strings.TrimPrefix(spec.Commands, witness) })
	if running := r.running(); strings.Contains(running, "witness") {
		r.Fatalf("a line that left the config is still on the router:\n%s", running)
	}
	r.editConfig(withCommands("set protocols bgp system-as 65100"))
	r.awaitConfig(vrouterv1.ReasonApplied)
	r.expectCommits(0)
}

func (r *trial) expectValue(path, want string) {
	r.Helper()
	if got := r.run(append([]string{"cli-shell-api", "returnActiveValue"}, strings.Fields(path)...)...); got != want {
		r.Errorf("%s is %.200q (%d bytes), not %.200q (%d bytes)", path, got, len(got), want, len(want))
	}
}

func textArrives(r *trial) {
	const (
		text = "$(id) `id`; $(touch /tmp/ran) `touch /tmp/ran`; touch /tmp/ran & größer 路由 🚂"
		hash = "$6$rounds=656000$salt$Zm9v./YmFy"
		path = "system login user admin authentication encrypted-password"
	)
	r.apply(withCommands("set interfaces ethernet eth0 description '"+text+"'\nset "+path+" "+hash), func(spec *vrouterv1.VRouterConfigSpec) {
		spec.Config += "interfaces {\n ethernet eth1 {\n description \"" + text + "\"\n }\n}\n"
	})
	r.expectValue("interfaces ethernet eth0 description", text)
	r.expectValue("interfaces ethernet eth1 description", text)
	r.expectValue(path, hash)
	r.run("test", "!", "-e", "/tmp/ran")
}

// largeConfigArrives sends what stays, however it is packed, larger than an argument of virsh and than any body that
// Proxmox takes.
func largeConfigArrives(r *trial) {
	random := rand.NewChaCha8([32]byte{})
	values, commands := map[string]string{}, ""
	for i := range 9 {
		noise := make([]byte, 60<<10)
		_, _ = random.Read(noise) // it never fails
		path := fmt.Sprintf("service https api keys id k%d key", i)
		values[path] = base64.RawURLEncoding.EncodeToString(noise)
		commands += "set " + path + " " + values[path] + "\n"
	}
	r.apply(withCommands(commands))
	for path, value := range values {
		r.expectValue(path, value)
	}
}

// unchanged returns a check that the router runs, and would boot with, what it does now.
func (r *trial) unchanged() (check func()) {
	running, saved := r.running(), r.saved()
	return func() {
		r.Helper()
		if diff := cmp.Diff(running, r.running()) + cmp.Diff(saved, r.saved()); diff != "" {
			r.Fatalf("the router has changed:\n%s", diff)
		}
	}
}

func rejectedLine(r *trial) {
	expectUnchanged := r.unchanged()
	r.write(withCommands("set interfaces ethernet eth1 address größer"))
	r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonConfigRejected, "line 3", "größer", "Value validation failed")
	expectUnchanged()
	r.expectCommits(0)
	r.apply()
}

func failedCommit(r *trial) {
	expectUnchanged := r.unchanged()
	r.write(withCommands("set protocols bgp neighbor 192.0.2.9 shutdown"))
	r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonCommitFailed, `Neighbor "192.0.2.9" remote-as must be set!`, "[[protocols bgp]] failed")
	expectUnchanged()
	r.expectCommits(2) // the subtrees that went live, and their restore
	r.apply()
}

func heldLock(r *trial) {
	expectUnchanged, unlock := r.unchanged(), r.fault(vyos.FaultLockHeld)
	defer unlock()
	r.write()
	r.expectOutcome(vrouterv1.PhasePending, vrouterv1.ReasonRouterBusy, "Configuration system temporarily locked")
	expectUnchanged()
	unlock()
	r.expectAppliedOnce()
}

func failedSave(r *trial) {
	saved, repair := r.saved(), r.fault(vyos.FaultDiskReadOnly)
	defer repair()
	r.write()
	r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonSaveFailed, "Read-only file system")
	r.expectValue("system domain-name", r.mark)
	r.expectCommits(1)
	if diff := cmp.Diff(saved, r.saved()); diff != "" {
		r.Fatalf("the saved config has changed:\n%s", diff)
	}
	repair()
	requestPass[*vrouterv1.VRouterConfig](r.T, r.router.Config())
	r.expectAppliedOnce()
}

func rebootBringsBack(r *trial) {
	r.apply(unsaved)
	r.reboot()
	r.expectBackOnce()
	r.awaitEvent(r.probe(vrouterv1.ReasonRouterReady), corev1.EventTypeNormal, vrouterv1.ReasonRouterRebooted)
}

func (p provider) lossOfAgent(r *trial) {
	lost := vrouterv1.ReasonRouterNotReady
	if p.dialsIn {
		lost = vrouterv1.ReasonVMNotRunning
	}
	without := func(meanwhile func()) {
		defer p.cutAgent(r)()
		r.probe(lost)
		meanwhile()
	}
	release := r.writeAndHold()
	without(func() {
		release()
		if p.dialsIn {
			r.awaitUnconfirmed()
		} else {
			r.expectCommits(1)
		}
		// The result is on the router, where the operator cannot read it.
		r.passConfig(vrouterv1.ReasonApplying)
	})
	if p.dialsIn {
		r.expectAppliedOnce()
	}
	r.expectRest()

	without(func() {
		if p.dialsIn {
			r.passConfig(vrouterv1.ReasonApplied)
		} else {
			r.awaitConfig(lost)
		}
	})
	r.expectRest()
}

func (p provider) liveMigration(r *trial) {
	r.apply(unsaved)
	p.migrate(r, func() {
		r.expectRest()
		r.apply(unsaved)
	})

	release := r.writeAndHold()
	p.migrate(r, func() { r.passConfig(vrouterv1.ReasonApplying) })
	release()
	r.expectAppliedOnce()
}

// operatorKilled serves all providers at once, since they share the operator.
func operatorKilled(t *testing.T) {
	var trials []*trial
	var releases []func()
	for _, p := range providers {
		r := newTrial(t, p.router)
		trials, releases = append(trials, r), append(releases, r.writeAndHold())
	}
	operator := killLeader(t, "vrouter-operator")
	container := operator.Status.ContainerStatuses[0]
	for i, r := range trials {
		r.awaitConfig(vrouterv1.ReasonApplying)
		releases[i]()
	}
	await(t, "the operator to run again", func(ctx context.Context) error {
		must(t, fleet.Management.Get(ctx, client.ObjectKeyFromObject(operator), operator))
		if now := operator.Status.ContainerStatuses[0]; now.RestartCount == container.RestartCount || !now.Ready {
			return fmt.Errorf("its container is %+v", now)
		}
		return nil
	})
	for _, r := range trials {
		r.expectAppliedOnce()
		r.expectRest()
	}
}
