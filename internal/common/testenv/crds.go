package testenv

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// CertManagerCRDs is the folder of all of cert-manager's CRDs.
func CertManagerCRDs(t testing.TB) string {
	t.Helper()
	return filepath.Dir(CertificateCRD(t))
}

// CertificateCRD is the path of cert-manager's Certificate CRD.
func CertificateCRD(t testing.TB) string {
	t.Helper()
	return moduleFile(t, "github.com/cert-manager/cert-manager", "deploy/crds/cert-manager.io_certificates.yaml")
}

// AutoscalerCRD is the path of the VerticalPodAutoscaler CRDs.
func AutoscalerCRD(t testing.TB) string {
	t.Helper()
	return moduleFile(t, "k8s.io/autoscaler/vertical-pod-autoscaler", "deploy/vpa-v1-crd-gen.yaml")
}

func moduleFile(t testing.TB, module, path string) string {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	dir, err := exec.CommandContext(ctx, "go", "list", "-m", "-f", "{{.Dir}}", module).Output()
	Must(t, err)
	return filepath.Join(strings.TrimSpace(string(dir)), path)
}
