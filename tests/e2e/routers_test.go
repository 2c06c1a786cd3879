//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

func addCommands(t *testing.T, commands string) {
	t.Helper()
	template := &vrouterv1.VRouterTemplate{ObjectMeta: inDemo("bgp-router")}
	edit(t, fleet.Management, template, func() { template.Spec.Commands += commands })
}

func awaitConfig(t *testing.T, router, reason string) *vrouterv1.VRouterConfig {
	t.Helper()
	return awaitCondition[*vrouterv1.VRouterConfig](t, demo.Binding+"."+router, vrouterv1.ConditionApplied, reason)
}

func awaitRunning(t *testing.T, router, text string, present bool) {
	t.Helper()
	await(t, fmt.Sprintf("%q on %s to be there: %t", text, router, present), func(ctx context.Context) error {
		running, err := fleet.RunningConfig(ctx, router)
		if err == nil && strings.Contains(running, text) != present {
			return fmt.Errorf("it runs:\n%s", running)
		}
		return err
	})
	awaitConfig(t, router, vrouterv1.ReasonApplied)
}

func TestRejectedValueLeavesRoutersUnchanged(t *testing.T) {
	type state struct {
		running, saved string
		commits        int
	}
	stateOf := func(t *testing.T, router string) state {
		return state{runningConfig(t, router), on(t, router, "cat", "/config/config.boot"), commits(t, router)}
	}
	before := map[string]state{}
	scenario(t,
		step{"a good line and a bad one are added to the template", func(t *testing.T) {
			for _, router := range site.Routers() {
				before[router.Name] = stateOf(t, router.Name)
			}
			addCommands(t, "set interfaces ethernet eth1 description good\nset interfaces ethernet eth1 address 300.1.1.1/24\n")
		}},
		step{"each config fails in the router's words, and the router is as it was", func(t *testing.T) {
			for _, router := range site.Routers() {
				status := awaitConfig(t, router.Name, vrouterv1.ReasonConfigRejected).Status
				if status.Phase != vrouterv1.PhaseFailed || !strings.Contains(status.Message, "300.1.1.1/24") ||
					!strings.Contains(status.Message, "Value validation failed") {
					t.Errorf("%s is %s: %s", router.Name, status.Phase, status.Message)
				}
				if after := stateOf(t, router.Name); after != before[router.Name] {
					t.Errorf("%s went from %+v to %+v", router.Name, before[router.Name], after)
				}
			}
		}},
		step{"the old template brings them back", func(t *testing.T) {
			must(t, fleet.ApplyExamples(t.Context()))
			for _, router := range site.Routers() {
				awaitConfig(t, router.Name, vrouterv1.ReasonApplied)
			}
		}},
	)
}

func TestShellSyntaxReachesRoutersAsText(t *testing.T) {
	const text = "$(touch /tmp/ran) `touch /tmp/ran`; $6$é"
	scenario(t,
		step{"it is committed once, and nothing runs", func(t *testing.T) {
			before := map[string]int{}
			for _, router := range site.Routers() {
				before[router.Name] = commits(t, router.Name)
			}
			addCommands(t, "set interfaces ethernet eth0 description '"+text+"'\n")
			for _, router := range site.Routers() {
				awaitRunning(t, router.Name, `description "`+text+`"`, true)
				on(t, router.Name, "test", "!", "-e", "/tmp/ran")
				if made := commits(t, router.Name) - before[router.Name]; made != 1 {
					t.Errorf("%s had %d commits", router.Name, made)
				}
			}
		}},
		step{"a line that leaves the template leaves the routers", func(t *testing.T) {
			must(t, fleet.ApplyExamples(t.Context()))
			for _, router := range site.Routers() {
				awaitRunning(t, router.Name, "description", false)
			}
		}},
	)
}

func TestRebootBringsBackAnUnsavedConfigOnce(t *testing.T) {
	const router = "router-a"
	binding := &vrouterv1.VRouterBinding{ObjectMeta: inDemo(demo.Binding)}
	setSave := func(t *testing.T, save bool) {
		edit(t, fleet.Management, binding, func() { binding.Spec.Save = &save })
	}
	scenario(t,
		step{"a change is applied but not saved", func(t *testing.T) {
			setSave(t, false)
			addCommands(t, "set system domain-name unsaved.example\n")
			awaitRunning(t, router, "unsaved.example", true)
			if saved := on(t, router, "cat", "/config/config.boot"); strings.Contains(saved, "unsaved.example") {
				t.Fatalf("it was saved:\n%s", saved)
			}
		}},
		step{"after a reset the router gets it again", func(t *testing.T) {
			const bootID = "/proc/sys/kernel/random/boot_id"
			before, boot := commits(t, router), on(t, router, "cat", bootID)
			// The command may die with the router.
			_, _ = fleet.Lab.Output(t.Context(), router, "pkill", "-KILL", "-x", "lab")
			await(t, "the router to boot", func(ctx context.Context) error {
				now, err := fleet.Lab.Output(ctx, router, "bash", "-ec", "pgrep qemu-ga >/dev/null; cat "+bootID)
				if err == nil && now == boot {
					return fmt.Errorf("the boot ID is still %s", boot)
				}
				return err
			})
			// The next probe would be up to a minute away.
			target := &vrouterv1.VRouterTarget{ObjectMeta: inDemo(router)}
			edit(t, fleet.Management, target, func() { metav1.SetMetaDataAnnotation(&target.ObjectMeta, api.AnnotationReconcileNow, boot) })
			awaitRunning(t, router, "unsaved.example", true)
			if made := commits(t, router) - before; made != 1 {
				t.Errorf("the reboot brought %d commits", made)
			}
		}},
		step{"the example is restored", func(t *testing.T) {
			must(t, fleet.ApplyExamples(t.Context()))
			setSave(t, true)
			for _, router := range site.Routers() {
				awaitRunning(t, router.Name, "unsaved.example", false)
				await(t, router.Name+" to be saved again", func(context.Context) error {
					if config := awaitConfig(t, router.Name, vrouterv1.ReasonApplied); !config.Spec.Saves() {
						return fmt.Errorf("%s still has save: false", config.Name)
					}
					return nil
				})
			}
		}},
	)
}
