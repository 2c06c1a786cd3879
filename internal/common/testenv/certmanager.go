package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// CertManagerCRDs is the folder of all of cert-manager's CRDs.
func CertManagerCRDs(t testing.TB) string {
	t.Helper()
	return filepath.Dir(CertificateCRD(t))
}

// RunCertManager runs cert-manager's controllers until the test ends. The cluster must have CertManagerCRDs.
func (c *Cluster) RunCertManager(t testing.TB) {
	t.Helper()
	program := exec.CommandContext(t.Context(), filepath.Join(os.Getenv("KUBEBUILDER_ASSETS"), "certmanager"), "-kubeconfig", c.KubeconfigFile(t))
	Must(t, program.Start())
	t.Cleanup(func() { _ = program.Wait() }) // The end of the test has killed it.
}

// KubeconfigFile writes Kubeconfig to a file, and returns its path.
func (c *Cluster) KubeconfigFile(t testing.TB) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "kubeconfig")
	Must(t, os.WriteFile(path, c.Kubeconfig, 0o600))
	return path
}
