//go:build e2e

package e2e

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	eventsv1 "k8s.io/api/events/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	"github.com/switchyard-operators/switchyard/internal/common/testenv"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	// witness makes every apply a commit, since the router salts the password afresh. So an apply too many shows.
	witness    = "set system login user witness authentication plaintext-password hunter2\n"
	heldFile   = "/tmp/held"
	bootIDFile = "/proc/sys/kernel/random/boot_id"

	guestAgentSocket = "/run/qga/qga.sock"
	killGuestAgent   = `kill -KILL "$(ss -Hxlp src ` + guestAgentSocket + ` | sed -E 's/.*pid=([0-9]+).*/\1/')"`
)

// plainBlock keeps the link of a router that dials a daemon.
func plainBlock(router site.Router) string {
	block := "interfaces {\n ethernet eth0 {\n address 192.0.2.100/24\n }\n"
	if router.Address != "" {
		block += " ethernet " + site.AgentNIC + " {\n address " + router.AgentAddress() + "\n }\n"
	}
	return block + "}\nprotocols {\n bgp {\n system-as 65100\n }\n}\n"
}

func awaitRunning(t *testing.T, router site.Router, text string) {
	t.Helper()
	await(t, fmt.Sprintf("%s to run %q", router.Name, text), func(ctx context.Context) error {
		running, err := fleet.RunningConfig(ctx, router.Name)
		if err == nil && !strings.Contains(running, text) {
			return fmt.Errorf("it runs:\n%s", running)
		}
		return err
	})
	awaitCondition[*vrouterv1.VRouterConfig](t, router.Config(), vrouterv1.ConditionApplied, vrouterv1.ReasonApplied)
}

// requestPass returns a resource of the demo after a pass that began after the call.
func requestPass[T reconcile.Object](t *testing.T, name string) T {
	t.Helper()
	obj, request := reconcile.NewObject[T](), rand.Text()
	obj.SetNamespace(site.DemoNamespace)
	obj.SetName(name)
	patch := fmt.Appendf(nil, `{"metadata":{"annotations":{%q:%q}}}`, api.AnnotationReconcileNow, request)
	patchObject(t, fleet.Management, obj, client.RawPatch(client.Merge.Type(), patch))
	key := client.ObjectKeyFromObject(obj)
	await(t, fmt.Sprintf("a pass of %T %s", obj, name), func(ctx context.Context) error {
		obj = reconcile.NewObject[T]()
		if err := fleet.Management.Get(ctx, key, obj); err != nil || obj.CommonStatus().LastHandledReconcileAt == request {
			return err
		}
		return fmt.Errorf("its status is %+v", obj.CommonStatus())
	})
	must(t, testenv.CheckStatus(obj))
	return obj
}

// awaitPass asks for passes until one gives a condition the reason and the words. One may not be enough, since a
// provider may answer from a probe that began a moment before.
func awaitPass[T reconcile.Object](t *testing.T, name, condition, reason string, words ...string) (obj T) {
	t.Helper()
	await(t, fmt.Sprintf("%T %s to say %s with %q", obj, name, reason, words), func(context.Context) error {
		obj = requestPass[T](t, name)
		if c := meta.FindStatusCondition(obj.CommonStatus().Conditions, condition); c == nil || c.Reason != reason || !holdsAll(c.Message, words) {
			return fmt.Errorf("it says %+v", c)
		}
		return nil
	})
	return obj
}

func holdsAll(text string, words []string) bool {
	for _, word := range words {
		if !strings.Contains(text, word) {
			return false
		}
	}
	return true
}

// trial is one test's use of a router whose binding is suspended, so that its config can be written directly.
type trial struct {
	*testing.T
	router site.Router
	began  time.Time
	// mark is in the config that was written last, and in no other.
	mark string
	// counted is the number of the router's commits that the test has accounted for.
	counted int
}

func newTrial(t *testing.T, router site.Router) *trial {
	return &trial{T: t, router: router, began: time.Now(), counted: commits(t, router.Name)}
}

func (r *trial) run(command ...string) string {
	r.Helper()
	return on(r.T, r.router.Name, command...)
}

// byHand commits lines as a person would, and accounts for that commit.
func (r *trial) byHand(lines ...string) {
	r.Helper()
	r.run(append([]string{"by-hand"}, lines...)...)
	r.counted++
}

func (r *trial) running() string { return runningConfig(r.T, r.router.Name) }

func (r *trial) saved() string { return r.run("cat", "/config/config.boot") }

func (r *trial) editConfig(change func(*vrouterv1.VRouterConfigSpec)) {
	r.Helper()
	config := &vrouterv1.VRouterConfig{ObjectMeta: inDemo(r.router.Config())}
	edit(r.T, fleet.Management, config, func() { change(&config.Spec) })
}

// write gives the router a config that it has never had.
func (r *trial) write(changes ...func(*vrouterv1.VRouterConfigSpec)) {
	r.Helper()
	r.mark = strings.ToLower(rand.Text()) + ".example"
	r.editConfig(func(spec *vrouterv1.VRouterConfigSpec) {
		spec.Config, spec.Commands, spec.Save = plainBlock(r.router), witness+"set system domain-name "+r.mark+"\n", new(true)
		for _, change := range changes {
			change(spec)
		}
	})
}

func withCommands(commands string) func(*vrouterv1.VRouterConfigSpec) {
	return func(spec *vrouterv1.VRouterConfigSpec) { spec.Commands += commands + "\n" }
}

func unsaved(spec *vrouterv1.VRouterConfigSpec) { spec.Save = new(false) }

// apply writes a config, and sees it arrive.
func (r *trial) apply(changes ...func(*vrouterv1.VRouterConfigSpec)) {
	r.Helper()
	r.write(changes...)
	r.expectAppliedOnce()
}

func (r *trial) awaitConfig(reason string) *vrouterv1.VRouterConfig {
	r.Helper()
	return awaitCondition[*vrouterv1.VRouterConfig](r.T, r.router.Config(), vrouterv1.ConditionApplied, reason)
}

func (r *trial) expectAppliedOnce() {
	r.Helper()
	config := r.awaitConfig(vrouterv1.ReasonApplied)
	if running := r.running(); !strings.Contains(running, r.mark) {
		r.Fatalf("the config is Applied, and the router lacks %s:\n%.2000s", r.mark, running)
	}
	r.expectSaved(config.Spec.Saves())
	r.expectCommits(1)
}

func (r *trial) expectSaved(want bool) {
	r.Helper()
	if saved := r.saved(); strings.Contains(saved, r.mark) != want {
		r.Fatalf("%s should be saved: %t. The router would boot with:\n%.2000s", r.mark, want, saved)
	}
}

// expectCommits counts from its last call. It also finds a session that was left open.
func (r *trial) expectCommits(want int) {
	r.Helper()
	before := r.counted
	if r.counted = commits(r.T, r.router.Name); r.counted-before != want {
		r.Fatalf("the router had %d commits, not %d", r.counted-before, want)
	}
}

// probe has the operator look at the router until it finds it so.
func (r *trial) probe(reason string, words ...string) *vrouterv1.VRouterTarget {
	r.Helper()
	return awaitPass[*vrouterv1.VRouterTarget](r.T, r.router.Name, api.ConditionReady, reason, words...)
}

// passConfig has the operator look at the config, and waits for the reason. It retries a config that has failed.
func (r *trial) passConfig(reason string) {
	r.Helper()
	requestPass[*vrouterv1.VRouterConfig](r.T, r.router.Config())
	r.awaitConfig(reason)
}

// expectRest checks that the operator reaches the router, and sees nothing to do.
func (r *trial) expectRest() {
	r.Helper()
	r.probe(vrouterv1.ReasonRouterReady)
	r.passConfig(vrouterv1.ReasonApplied)
	r.expectCommits(0)
}

// expectOutcome waits for an end other than Applied, and finds the router's words in the status and in a warning.
func (r *trial) expectOutcome(phase vrouterv1.Phase, reason string, words ...string) {
	r.Helper()
	config := r.awaitConfig(reason)
	if config.Status.Phase != phase || !holdsAll(config.Status.Message, words) {
		r.Fatalf("want %s with %q, got %s: %s", phase, words, config.Status.Phase, config.Status.Message)
	}
	r.awaitEvent(config, "Warning", reason, words...)
}

func (r *trial) awaitEvent(obj client.Object, kind, reason string, words ...string) {
	r.Helper()
	await(r.T, fmt.Sprintf("a %s event %s with %q", kind, reason, words), func(ctx context.Context) error {
		var events eventsv1.EventList
		err := fleet.Management.List(ctx, &events, client.InNamespace(obj.GetNamespace()),
			client.MatchingFields{"regarding.uid": string(obj.GetUID()), "reason": reason})
		var notes []string
		for _, event := range events.Items {
			if event.Type == kind && holdsAll(event.Note, words) && !event.EventTime.Before(&metav1.MicroTime{Time: r.began}) {
				return nil
			}
			notes = append(notes, event.Note)
		}
		return errors.Join(err, fmt.Errorf("there are only %q", notes))
	})
}

// fault switches on a fault of the VyOS double. Its end may be called more than once.
func (r *trial) fault(name string) (end func()) {
	r.run("vyos-double", "fault", name, "on")
	return func() { r.run("vyos-double", "fault", name, "off") }
}

// writeAndHold writes a config, and returns while the router is in the middle of its commit.
func (r *trial) writeAndHold() (release func()) {
	r.Helper()
	return r.holdCommitOf(func() { r.write() })
}

func (r *trial) holdCommitOf(change func()) (release func()) {
	r.Helper()
	release = r.holdCommits()
	change()
	r.awaitHeld()
	return release
}

// holdCommits keeps each commit from its end until the release.
func (r *trial) holdCommits() (release func()) {
	r.Helper()
	const hook = "/config/scripts/commit/pre-hooks.d/hold"
	r.run("sh", "-ec", `rm -f "$2"; mkdir -p "${1%/*}"; printf '%s\n' '#!/bin/sh' "$3" >"$1"; chmod +x "$1"`, "sh", hook, heldFile,
		"touch "+heldFile+"; while [ -e "+hook+" ]; do sleep 0.1; done")
	release = func() {
		_, err := fleet.Lab.Output(context.WithoutCancel(r.Context()), r.router.Name, "rm", "-f", hook)
		must(r.T, err)
	}
	r.Cleanup(release)
	return release
}

func (r *trial) awaitHeld() {
	r.Helper()
	await(r.T, "a commit to begin on "+r.router.Name, func(ctx context.Context) error {
		_, err := fleet.Lab.Output(ctx, r.router.Name, "test", "-e", heldFile)
		return err
	})
}

// awaitBoot does what reboots the router, and returns once that has loaded its saved config.
func (r *trial) awaitBoot(reboot func() error) {
	r.Helper()
	before := r.run("cat", bootIDFile)
	must(r.T, reboot())
	await(r.T, r.router.Name+" to boot", func(ctx context.Context) error {
		now, err := fleet.Lab.Output(ctx, r.router.Name, "sh", "-ec", "test -e /tmp/vyos-config-status; cat "+bootIDFile)
		if now == before {
			return fmt.Errorf("its boot ID is still %s", before)
		}
		return err
	})
}

func (r *trial) reboot() {
	r.Helper()
	r.awaitBoot(func() error { return fleet.Lab.Reset(r.router.Name) })
}

// expectBackOnce checks that the operator gives a router that has rebooted its config again, once.
func (r *trial) expectBackOnce() {
	r.Helper()
	boot := strings.TrimSpace(r.run("cat", bootIDFile))
	await(r.T, "the operator to see the boot "+boot, func(context.Context) error {
		if seen := r.probe(vrouterv1.ReasonRouterReady).Status.BootID; seen != boot {
			return fmt.Errorf("it sees %s", seen)
		}
		return nil
	})
	awaitRunning(r.T, r.router, r.mark)
	r.expectAppliedOnce()
	r.expectRest()
}

// cutGuestAgent hides the guest agent's socket. The agent that comes back is a new one, which knows no process.
func cutGuestAgent(r *trial) (mend func()) {
	r.run("mv", guestAgentSocket, guestAgentSocket+".hidden")
	return func() { r.run("sh", "-ec", "rm "+guestAgentSocket+".hidden; "+killGuestAgent) }
}
