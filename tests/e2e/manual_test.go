//go:build e2e

package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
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
		if filepath.Base(page) == "install.md" {
			continue // package install runs it, on a bare lab
		}
		text, err := os.ReadFile(page)
		must(t, err)
		for _, block := range shellBlock.FindAllStringSubmatch(string(text), -1) {
			steps = append(steps, step{filepath.Base(page), func(t *testing.T) {
				inCheckout(t, "bash", "-euo", "pipefail", "-c", strings.ReplaceAll(block[1], onTarget, `KUBECONFIG=$TARGET`))
			}})
		}
	}
	if len(steps) == 0 {
		t.Fatal("the manual has no commands")
	}
	scenario(t, steps...)
}

// inCheckout runs a command as a user of the lab would.
func inCheckout(t *testing.T, command ...string) {
	t.Helper()
	dir := fleet.Lab.Dir
	cmd := exec.CommandContext(t.Context(), command[0], command[1:]...)
	cmd.Dir = fleet.Lab.Checkout
	cmd.Env = append(cmd.Environ(), "KUBECACHEDIR="+t.TempDir(),
		"KUBECONFIG="+dir.Kubeconfig(site.Management), "TARGET="+dir.Kubeconfig(site.Target),
		"PATH="+dir.Path("bin")+":"+filepath.Join(fleet.Lab.Checkout, "bin")+":"+os.Getenv("PATH"))
	must(t, toolbox.Run(cmd))
}
