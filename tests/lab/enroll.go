package lab

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/switchyard-operators/switchyard/operators/vrouter/agentconfig"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// EnrolledCA returns the CA that a router's agent trusts, or nothing if the router has not been enrolled.
func (l *Lab) EnrolledCA(ctx context.Context, router site.Router) (ca string, err error) {
	err = l.Await(ctx, router.Name+" to boot", func(ctx context.Context) (err error) {
		ca, err = l.Output(ctx, router.Name, "sh", "-ec", `test -e /tmp/vyos-config-status; [ ! -e "$1/$2" ] || cat "$1/$3"`,
			"sh", agentconfig.Dir, agentconfig.File, identity.CAFile)
		return err
	})
	return ca, err
}

// Enroll runs "kubectl switchyard enroll" for a daemon on the target, and copies the files onto the router.
func (l *Lab) Enroll(ctx context.Context, router site.Router, daemon string) error {
	plugin, err := l.build(ctx, "internal/cli/cmd/kubectl-switchyard")
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp(l.Dir.State(), "enroll-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	enroll := l.Kubectl(ctx, site.Management, "switchyard", "enroll", router.Name, "--namespace", site.DemoNamespace, "--daemon", daemon,
		"--target-kubeconfig", l.Dir.Kubeconfig(site.Target), "--output-dir", folder, "--timeout", patience.String())
	enroll.Env = append(enroll.Env, "PATH="+filepath.Dir(plugin)+":"+os.Getenv("PATH"))
	if err := toolbox.Run(enroll); err != nil {
		return err
	}
	// The configuration comes last, since it starts the agent.
	for _, name := range []string{identity.KeyFile, identity.CertFile, identity.CAFile, agentconfig.File} {
		if err := l.copyPrivately(ctx, filepath.Join(folder, name), router, filepath.Join(agentconfig.Dir, name)); err != nil {
			return fmt.Errorf("copying %s onto %s: %w", name, router.Name, err)
		}
	}
	return nil
}

// copyPrivately puts a file on a router in one step, for root alone.
func (l *Lab) copyPrivately(ctx context.Context, source string, router site.Router, path string) error {
	content, err := os.ReadFile(source)
	if err != nil {
		return err
	}
	write := []string{"sh", "-ec", `umask 077; mkdir -p "${1%/*}"; cat >"$1.new"; mv "$1.new" "$1"`, "sh", path}
	return l.visit(ctx, router.Name, write, func(cmd *exec.Cmd) error {
		cmd.Stdin = bytes.NewReader(content)
		return toolbox.Run(cmd)
	})
}
