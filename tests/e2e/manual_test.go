//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// onTarget is the remark after which a block of the manual speaks to the target cluster.
const onTarget = "# On the cluster where the children run:"

var shellBlock = regexp.MustCompile("(?ms)^```sh\n(.*?)^```$")

func TestManualCommandsWork(t *testing.T) {
	pages, err := filepath.Glob(filepath.Join(fleet.Lab.Checkout, "docs", "*.md"))
	must(t, err)
	// The examples of enroll write this folder.
	enrolled := filepath.Join(fleet.Lab.Checkout, "router-c")
	if _, err := os.Stat(enrolled); err == nil {
		t.Fatalf("move %s away: the manual's commands would replace the key in it", enrolled)
	}
	defer os.RemoveAll(enrolled)
	var steps []step
	for _, page := range pages {
		name := filepath.Base(page)
		// Package install runs its guide on a bare lab, and the other guides have tests of their own.
		if slices.Contains([]string{"install.md", fleetPage, restorePage, newClusterPage, cobaltCorePage}, name) ||
			slices.ContainsFunc(guides, func(g guideTest) bool { return g.page == name }) {
			continue
		}
		for _, block := range shellBlocks(t, name) {
			steps = append(steps, step{name, func(t *testing.T) { runBlock(t, block) }})
		}
	}
	if len(steps) == 0 {
		t.Fatal("the manual has no commands")
	}
	scenario(t, steps...)
}

func shellBlocks(t *testing.T, page string) (blocks []string) {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(fleet.Lab.Checkout, "docs", page))
	must(t, err)
	for _, match := range shellBlock.FindAllStringSubmatch(string(text), -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}

func runBlock(t *testing.T, block string) (stdout string) {
	t.Helper()
	return inCheckout(t, "bash", "-euo", "pipefail", "-c", strings.ReplaceAll(block, onTarget, `KUBECONFIG=$TARGET`))
}

// inCheckout runs a command as a user of the lab would.
func inCheckout(t *testing.T, command ...string) (stdout string) {
	t.Helper()
	dir := fleet.Lab.Dir
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = fleet.Lab.Checkout
	cmd.Env = append(cmd.Environ(), "KUBECACHEDIR="+t.TempDir(),
		"KUBECONFIG="+dir.Kubeconfig(site.Management), "TARGET="+dir.Kubeconfig(site.Target),
		"PATH="+dir.Path("bin")+":"+filepath.Join(fleet.Lab.Checkout, "bin")+":"+os.Getenv("PATH"))
	stdout, err := toolbox.Output(cmd)
	must(t, err)
	return stdout
}
