//go:build e2e && soak

package e2e

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/demo"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

const (
	// A router's mark is its domain name, which holds the number of the last edit of each of its four sources.
	markFormat   = "t%d.s%d.b%d.r%d.example"
	markTemplate = "set system domain-name t%d.s{{ .sharedEdit | default 0 }}.b{{ .bindingEdit | default 0 }}.r{{ .routerEdit | default 0 }}.example\n"

	commitLog  = "/tmp/commit-log"
	commitHook = "/config/scripts/commit/pre-hooks.d/log"
	// logCommit also takes a second, as a real commit does.
	logCommit = "#!/bin/sh\necho \"$(cli-shell-api returnValue system domain-name)\" >>" + commitLog + "\nsleep 1\n"
)

// routerEdits is what the routers have been given.
type routerEdits struct {
	sources map[string][4]client.Object
	// last is the number of each source's last edit, by kind and name.
	last map[string]int
	// commands are the templates' own.
	commands      map[string]string
	commitsBefore map[string]int
}

func sourceName(obj client.Object) string { return fmt.Sprintf("%T %s", obj, obj.GetName()) }

// borrowRouters has each router log the mark of every commit, and gives each its first mark.
func (c *chaos) borrowRouters() (giveBack func()) {
	c.routers = routerEdits{map[string][4]client.Object{}, map[string]int{}, map[string]string{}, map[string]int{}}
	var restores []func()
	for _, router := range site.Routers() {
		c.routers.commitsBefore[router.Name] = commits(c.T, router.Name)
		on(c.T, router.Name, "sh", "-ec", `: >"$1"; mkdir -p "${2%/*}"; printf %s "$3" >"$2"; chmod a+w "$1"; chmod +x "$2"`, "sh", commitLog, commitHook, logCommit)

		binding := awaitCondition[*vrouterv1.VRouterBinding](c.T, router.Binding, api.ConditionReady, vrouterv1.ReasonReconcileSucceeded)
		template := &vrouterv1.VRouterTemplate{ObjectMeta: inDemo(binding.Spec.TemplateRefs[0].Name)}
		sources := [4]client.Object{template, nil, binding, &vrouterv1.VRouterTarget{ObjectMeta: inDemo(router.Name)}}
		for _, ref := range binding.Spec.ParamsRefs {
			sources[1] = &vrouterv1.VRouterParams{ObjectMeta: inDemo(ref.Name)}
		}
		c.routers.sources[router.Name] = sources
		for _, source := range sources {
			if source != nil {
				restores = append(restores, keepSpec(c.T, source))
			}
		}
		c.routers.commands[template.Name] = template.Spec.Commands
	}
	for _, router := range site.Routers() {
		c.editSource(c.routers.sources[router.Name][0])
	}
	return func() {
		for _, router := range site.Routers() {
			on(c.T, router.Name, "rm", commitHook)
		}
		for _, restore := range restores {
			restore()
		}
	}
}

func (c *chaos) editRouters() {
	sources := c.routers.sources[pick(c, site.Routers()...).Name]
	c.editSource(pick(c, slices.DeleteFunc(sources[:], func(source client.Object) bool { return source == nil })...))
}

func (c *chaos) editSource(source client.Object) {
	number := c.nextEdit()
	var spec string
	switch source.(type) {
	case *vrouterv1.VRouterTemplate:
		spec = fmt.Sprintf(`{"commands":%q}`, c.routers.commands[source.GetName()]+witness+fmt.Sprintf(markTemplate, number))
	case *vrouterv1.VRouterParams:
		spec = fmt.Sprintf(`{"params":{"sharedEdit":%d}}`, number)
	case *vrouterv1.VRouterBinding:
		spec = fmt.Sprintf(`{"params":{"bindingEdit":%d},"rollout":%s}`, number, pick(c, "null", `{"mode":"WaitForApplied"}`))
	default:
		spec = fmt.Sprintf(`{"params":{"routerEdit":%d}}`, number)
	}
	patchObject(c.T, fleet.Management, source, client.RawPatch(client.Merge.Type(), []byte(`{"spec":`+spec+`}`)))
	c.routers.last[sourceName(source)] = number
}

func (c *chaos) lastMark(router site.Router) string {
	numbers := []any{0, 0, 0, 0}
	for i, source := range c.routers.sources[router.Name] {
		if source != nil {
			numbers[i] = c.routers.last[sourceName(source)]
		}
	}
	return fmt.Sprintf(markFormat, numbers...)
}

// awaitRouters waits until each runs its last edits, and would boot with them.
func (c *chaos) awaitRouters() {
	for _, router := range site.Routers() {
		mark := c.lastMark(router)
		await(c.T, router.Name+" to run and save "+mark, func(ctx context.Context) error {
			_, err := fleet.Lab.Output(ctx, router.Name, "grep", "-qF", mark, "/config/config.boot")
			if err != nil {
				config := &vrouterv1.VRouterConfig{ObjectMeta: inDemo(router.Config())}
				must(c.T, fleet.Management.Get(ctx, client.ObjectKeyFromObject(config), config))
				return fmt.Errorf("its config has the commands %q and the status %+v", config.Spec.Commands, config.Status)
			}
			return nil
		})
		awaitRunning(c.T, router, mark)
		awaitCondition[*vrouterv1.VRouterBinding](c.T, router.Binding, api.ConditionReady, vrouterv1.ReasonReconcileSucceeded)
		awaitCondition[*vrouterv1.VRouterTarget](c.T, router.Name, api.ConditionReady, vrouterv1.ReasonRouterReady)
		c.checkCommitLog(router)
	}
	awaitCondition[*vrouterv1.VRouterDaemon](c.T, demo.Daemon, api.ConditionReady, "AllReady")
	awaitCondition[*vrouterv1.ProxmoxCluster](c.T, demo.Proxmox, vrouterv1.ConditionSynced, vrouterv1.ReasonSyncSucceeded)
}

// checkCommitLog requires that each commit brought a later edit, and undid none. The witness makes every apply a
// commit, so a second apply of a config would repeat its mark.
func (c *chaos) checkCommitLog(router site.Router) int {
	counted := commits(c.T, router.Name) - c.routers.commitsBefore[router.Name]
	marks := strings.Fields(on(c.T, router.Name, "cat", commitLog))
	if len(marks) != counted || counted == 0 || marks[counted-1] != c.lastMark(router) {
		c.Fatalf("%s should have logged %d commits, up to %s: %q", router.Name, counted, c.lastMark(router), marks)
	}
	var before [4]int
	for i, mark := range marks {
		var now [4]int
		_, err := fmt.Sscanf(mark, markFormat, &now[0], &now[1], &now[2], &now[3])
		must(c.T, err)
		if now == before || now[0] < before[0] || now[1] < before[1] || now[2] < before[2] || now[3] < before[3] {
			c.Fatalf("%s committed %s after %s", router.Name, mark, marks[i-1])
		}
		before = now
	}
	return counted
}
