package lab

import (
	"bytes"
	"context"
	"embed"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	certmanagerv1 "github.com/cert-manager/cert-manager/pkg/apis/certmanager/v1"
	certmanagermeta "github.com/cert-manager/cert-manager/pkg/apis/meta/v1"
	"golang.org/x/sync/errgroup"
	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/tests/lab/machine"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

//go:embed manifests
var manifests embed.FS

// installInfrastructure gives the clusters what a user's would have before Switchyard.
func (l *Lab) installInfrastructure(ctx context.Context) error {
	base, err := l.buildBaseImages(ctx)
	if err != nil {
		return err
	}
	crds, err := l.certManagerCRDs(ctx)
	if err != nil {
		return err
	}
	group, groupCtx := errgroup.WithContext(ctx)
	for _, node := range site.Nodes() {
		group.Go(func() error { return l.load(groupCtx, node, base.pause, base.ovn, base.launcher) })
	}
	for _, cluster := range site.Clusters() {
		group.Go(func() error { return l.prepareCluster(groupCtx, cluster, crds) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	l.Progressf("Both clusters are ready, with the ClusterIssuer ovn-ca")

	group, groupCtx = errgroup.WithContext(ctx)
	group.Go(func() error { return l.prepareS3(groupCtx) })
	group.Go(func() error { return l.RestoreProxmoxCredentials(groupCtx) })
	group.Go(func() error { return l.prepareRedis(groupCtx) })
	for _, router := range site.Routers() {
		if router.Host != nil {
			group.Go(func() error { return l.launch(groupCtx, router, base.launcher.Tag.Name()) })
		}
	}
	if err := group.Wait(); err != nil {
		return err
	}
	l.Progressf("S3, Proxmox and the launcher pods answer")
	return nil
}

func (l *Lab) certManagerCRDs(ctx context.Context) (string, error) {
	dir, err := toolbox.Output(toolbox.Go(ctx, l.Checkout, "list", "-m", "-f", "{{.Dir}}", "github.com/cert-manager/cert-manager"))
	return filepath.Join(strings.TrimSpace(dir), "deploy", "crds"), err
}

func (l *Lab) prepareCluster(ctx context.Context, cluster site.Cluster, certManagerCRDs string) error {
	if err := l.Await(ctx, "the API server of "+cluster.Name, machine.APIReady(l.Dir.Kubeconfig(cluster), "/readyz")); err != nil {
		return err
	}
	if err := toolbox.Run(l.apply(ctx, cluster, certManagerCRDs)); err != nil {
		return err
	}
	for _, name := range []string{"virtualmachineinstances.yaml", "cluster.yaml"} {
		if err := l.applyManifest(ctx, cluster, name); err != nil {
			return err
		}
	}

	c, err := l.Client(cluster)
	if err != nil {
		return err
	}
	for _, node := range cluster.Nodes() {
		if err := l.Await(ctx, "node "+node.Name(), func(ctx context.Context) error { return nodeReady(ctx, c, node.Name()) }); err != nil {
			return err
		}
	}
	return l.Await(ctx, "cert-manager on "+cluster.Name, func(ctx context.Context) error { return issuerReady(ctx, c) })
}

func (l *Lab) apply(ctx context.Context, cluster site.Cluster, path string) *exec.Cmd {
	return l.Kubectl(ctx, cluster, "apply", "--server-side", "--force-conflicts", "--validate=false", "--filename", path)
}

func (l *Lab) applyManifest(ctx context.Context, cluster site.Cluster, name string) error {
	manifest, err := manifests.ReadFile("manifests/" + name)
	if err != nil {
		return err
	}
	// New kinds take a moment to be served.
	return l.Await(ctx, cluster.Name+" to take "+name, func(ctx context.Context) error {
		cmd := l.apply(ctx, cluster, "-")
		cmd.Stdin = bytes.NewReader(manifest)
		return toolbox.Run(cmd)
	})
}

func nodeReady(ctx context.Context, c client.Client, name string) error {
	var node corev1.Node
	if err := c.Get(ctx, client.ObjectKey{Name: name}, &node); err != nil {
		return err
	}
	if !slices.ContainsFunc(node.Status.Conditions, func(condition corev1.NodeCondition) bool {
		return condition.Type == corev1.NodeReady && condition.Status == corev1.ConditionTrue
	}) {
		return fmt.Errorf("its conditions are %v", node.Status.Conditions)
	}
	return nil
}

func issuerReady(ctx context.Context, c client.Client) error {
	var issuer certmanagerv1.ClusterIssuer
	if err := c.Get(ctx, client.ObjectKey{Name: "ovn-ca"}, &issuer); err != nil {
		return err
	}
	if !slices.ContainsFunc(issuer.Status.Conditions, func(condition certmanagerv1.IssuerCondition) bool {
		return condition.Type == certmanagerv1.IssuerConditionReady && condition.Status == certmanagermeta.ConditionTrue
	}) {
		return fmt.Errorf("the conditions of ClusterIssuer ovn-ca are %v", issuer.Status.Conditions)
	}
	return nil
}
