//go:build e2e

package e2e

import (
	"context"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const (
	useSecret = `{{ secret "peering" "password" }}`
	// The secret is in a path that is known to hold one, and in one that is not.
	asPassword    = "set protocols bgp neighbor {{ get .peers .hostName }} password " + useSecret
	asDescription = "set interfaces ethernet eth1 description 'ticket " + useSecret + " open'"
)

func secretsGuide(g *guide) {
	secret := &corev1.Secret{ObjectMeta: inDemo("peering")}
	value := func() string {
		must(g.T, fleet.Management.Get(g.Context(), client.ObjectKeyFromObject(secret), secret))
		return strings.TrimSpace(string(secret.Data["password"]))
	}
	defer func() { must(g.T, client.IgnoreNotFound(fleet.Management.Delete(g.Context(), secret))) }()

	printed := g.next("<secret:peering/password>")
	first := value()
	g.expectRunning("password "+first, true)
	g.expectCommits(1)
	g.awaitPeers()

	g.Log("A preview and an apply")
	g.patchBinding(`{"dryRun":true}`)
	g.setCommands(asPassword, asDescription)
	g.awaitPreview("eth1 description")
	g.patchBinding(`{"dryRun":false}`)
	g.awaitRollout()
	g.expectRunning("ticket "+first+" open", true)
	g.expectCommits(1)

	g.Log("A rotation, which waits for the canary")
	canary := g.routers[0]
	release := canary.holdCommitOf(func() { printed += g.next() })
	second := value()
	requestPass[*vrouterv1.VRouterBinding](g.T, fleetName)
	for _, r := range g.routers[1:] {
		requestPass[*vrouterv1.VRouterConfig](g.T, r.router.Config())
		r.expectCommits(0)
	}
	release()
	printed += g.next()
	g.expectRunning(first, false)
	g.expectRunning("password "+second, true)
	g.expectCommits(1)
	g.patchBinding(`{"rollout":null}`)

	g.Log("An import, and a preview that takes the secret away")
	for _, r := range g.routers {
		printed += g.plugin(0, "import "+r.router.Name)
	}
	printed += g.plugin(1, "diff -f docs/examples/fleet/fleet.yaml")

	secretsDrift(g)
	secretsFail(g)
	g.expectNoLeak(printed, second, first)

	g.Log("An apply that takes the secret away")
	g.setCommands()
	g.awaitRollout()
	g.expectRunning(second, false)
	g.expectNotInLogs(second)
}

func (g *guide) awaitPreview(words string) {
	g.Helper()
	await(g.T, "a preview with "+words, func(context.Context) error {
		binding := awaitCondition[*vrouterv1.VRouterBinding](g.T, fleetName, vrouterv1.ConditionPreviewed, vrouterv1.ReasonDryRun)
		if preview := fmt.Sprintf("%+v", binding.Status.Preview); !strings.Contains(preview, words) {
			return fmt.Errorf("it is %s", preview)
		}
		return nil
	})
}

func secretsDrift(g *guide) {
	g.Log("Drift, which names the paths that held the secret")
	for _, r := range g.routers {
		r.byHand("set interfaces ethernet eth1 description by-hand", "delete protocols bgp neighbor "+peers[r.router.Name]+" password")
		awaitPass[*vrouterv1.VRouterConfig](g.T, r.router.Config(), vrouterv1.ConditionDrifted, vrouterv1.ReasonDriftDetected, "eth1 description")
	}
	g.patchBinding(`{"drift":{"policy":"Correct"}}`)
	for _, r := range g.routers {
		r.awaitCommits(1)
		r.awaitConfig(vrouterv1.ReasonApplied)
	}
	g.patchBinding(`{"drift":null}`)
	g.awaitRollout()
}

// secretsFail has the routers repeat the secret in their errors.
func secretsFail(g *guide) {
	const rejected = "set interfaces ethernet eth1 address " + useSecret
	g.Log("A line that is rejected, in a preview and in an apply")
	g.patchBinding(`{"dryRun":true}`)
	g.setCommands(asPassword, asDescription, rejected)
	g.awaitPreview("is not a valid IP host")
	g.patchBinding(`{"dryRun":false}`)
	for _, r := range g.routers {
		r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonConfigRejected, "is not a valid IP host")
	}

	g.Log("A commit that fails")
	g.setCommands(asPassword, asDescription, "set system task-scheduler task t executable path /"+useSecret)
	for _, r := range g.routers {
		r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonCommitFailed, "does not exist or is not executable")
	}

	g.Log("A change that is reverted")
	g.patchBinding(`{"verify":{"timeout":"1s"}}`)
	template := &vrouterv1.VRouterTemplate{ObjectMeta: inDemo(fleetName)}
	g.patchSpec(template, fmt.Sprintf(`{"checks":"route 203.0.113.0/24","commands":%q}`, "set interfaces ethernet eth0 description "+useSecret))
	for _, r := range g.routers {
		r.expectOutcome(vrouterv1.PhaseFailed, vrouterv1.ReasonReverted)
	}
	g.patchSpec(template, fmt.Sprintf(`{"checks":null,"commands":%q}`, asPassword+"\n"+asDescription))
	g.awaitRollout()
}
