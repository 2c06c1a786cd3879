package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// RunCertManager runs cert-manager's controllers until the test ends. The cluster must have CertManagerCRDs.
func (c *Cluster) RunCertManager(t testing.TB) {
	t.Helper()
	program := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "certmanager"), "-kubeconfig", c.KubeconfigFile(t))
	Must(t, program.Start())
	t.Cleanup(func() { _ = program.Wait() }) // The end of the test has killed it.
}
