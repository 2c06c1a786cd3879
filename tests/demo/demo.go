// Package demo applies docs/examples to the lab and proves that both operators did their work.
package demo

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/api"
	"github.com/switchyard-operators/switchyard/internal/common/reconcile"
	ovnv1alpha1 "github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
	"github.com/switchyard-operators/switchyard/tests/toolbox"
)

// Names in docs/examples.
const (
	// OVN names the OVNCentral and the OVNChassis.
	OVN = "ovn"
	// Proxmox names the ProxmoxCluster.
	Proxmox = "pve"
	// Daemon names the VRouterDaemon.
	Daemon = "edge"
)

// Environment is the shell line, for the root of the checkout, that leads to the lab and its programs.
const Environment = `export PATH="$PWD/bin:$PWD/.lab/bin:$PATH" KUBECONFIG="$PWD/.lab/management.kubeconfig"`

// Suggestions are shell lines, for the root of the checkout, that the demo ends with.
var Suggestions = []string{
	Environment,
	`kubectl -n demo get ovncentrals,ovnchassis,vrouterdaemons,vrouterbindings,vrouterconfigs`,
	`kubectl --kubeconfig .lab/target.kubeconfig -n demo exec deploy/ovn-northd -- ovn-sbctl show`,
	`kubectl -n demo patch vrouterparams site --type merge -p '{"spec":{"params":{"nameServers":["192.0.2.54"]}}}'`,
	`bin/lab exec router-a -- cli-shell-api showConfig --show-active-only   # as root`,
}

// Demo works on a running lab.
type Demo struct {
	Lab *lab.Lab
	// Management and Target know the operators' kinds.
	Management, Target client.Client
}

// New connects to a running lab.
func New(l *lab.Lab) (*Demo, error) {
	management, managementErr := l.Client(site.Management, ovnv1alpha1.AddToScheme, vrouterv1.AddToScheme)
	target, targetErr := l.Client(site.Target)
	return &Demo{Lab: l, Management: management, Target: target}, errors.Join(managementErr, targetErr)
}

// Run is the whole demo. It is safe to run again.
func Run(ctx context.Context, l *lab.Lab, out io.Writer) error {
	if err := l.Up(ctx); err != nil {
		return err
	}
	d, err := New(l)
	if err != nil {
		return err
	}
	l.Progressf("Applying docs/examples")
	if err := d.ApplyExamples(ctx); err != nil {
		return err
	}

	nodes := site.Target.Nodes()
	l.Progressf("Pinging between logical ports on %s and %s", nodes[0].Name(), nodes[1].Name())
	ping, err := d.Ping(ctx, nodes[0], nodes[1])
	if err != nil {
		return err
	}
	fmt.Fprintln(out, indent(ping))
	for _, router := range site.Routers() {
		running, err := d.ReadBack(ctx, router)
		if err != nil {
			return err
		}
		l.Progressf("The running configuration of %s holds its own params", router.Name)
		fmt.Fprintln(out, indent(running))
	}

	l.Progressf("Both operators work. Try, from the checkout:")
	fmt.Fprintln(out, indent(strings.Join(Suggestions, "\n")))
	fmt.Fprintln(out, `"make lab-down" removes the lab.`)
	return nil
}

// ApplyExamples applies docs/examples, enrolls the router that needs it, and reports progress until all is ready.
func (d *Demo) ApplyExamples(ctx context.Context) error {
	// An API server learns of a webhook's new pod a moment after the pod is ready.
	err := d.Lab.Await(ctx, "the examples to be admitted", func(ctx context.Context) error {
		return toolbox.Run(d.Lab.Kubectl(ctx, site.Management, "apply", "--filename", "docs/examples"))
	})
	if err != nil {
		return err
	}

	shown := map[string]string{}
	err = d.Lab.Await(ctx, "the daemon to be ready", func(ctx context.Context) error {
		return d.follow(ctx, shown, "vrouterdaemon", Daemon, &vrouterv1.VRouterDaemon{}, api.ConditionReady)
	})
	if err != nil {
		return err
	}
	if err := d.enrollOnce(ctx, site.RouterC); err != nil {
		return err
	}
	return d.Lab.Await(ctx, "the examples to be ready", func(ctx context.Context) error {
		errs := errors.Join(
			d.follow(ctx, shown, "ovncentral", OVN, &ovnv1alpha1.OVNCentral{}, api.ConditionReady),
			d.follow(ctx, shown, "ovnchassis", OVN, &ovnv1alpha1.OVNChassis{}, api.ConditionReady))
		for _, router := range site.Routers() {
			errs = errors.Join(errs,
				d.follow(ctx, shown, "vrouterbinding", router.Binding, &vrouterv1.VRouterBinding{}, api.ConditionReady),
				d.follow(ctx, shown, "vrouterconfig", router.Config(), &vrouterv1.VRouterConfig{}, vrouterv1.ConditionApplied))
		}
		return errs
	})
}

// follow returns nil once a resource's summary condition is True for its present spec, and shows each new state.
func (d *Demo) follow(ctx context.Context, shown map[string]string, kind, name string, obj reconcile.Object, summary string) error {
	if err := d.Management.Get(ctx, client.ObjectKey{Namespace: site.DemoNamespace, Name: name}, obj); err != nil {
		return err
	}
	title := kind + "/" + name
	condition := meta.FindStatusCondition(obj.CommonStatus().Conditions, summary)
	if condition == nil || condition.ObservedGeneration != obj.GetGeneration() {
		return fmt.Errorf("%s has not been reconciled", title)
	}
	if stage := stageOf(obj); shown[title] != stage {
		shown[title] = stage
		d.Lab.Progressf("%s: %s", title, describe(condition))
	}
	if condition.Status != metav1.ConditionTrue {
		return fmt.Errorf("%s: %s", title, condition.Message)
	}
	return nil
}

// stageOf changes with a resource's reasons, but not with each pod that its messages count.
func stageOf(obj reconcile.Object) (stage string) {
	for _, condition := range obj.CommonStatus().Conditions {
		stage += condition.Reason
	}
	return stage
}

func describe(summary *metav1.Condition) string {
	switch {
	case summary.Status == metav1.ConditionTrue:
		return summary.Type
	case strings.Contains(summary.Message, "cannot find RESTMapping"):
		// The check of owner references learns of new kinds only every 30 seconds.
		return "Waiting for the API server to learn the new kinds"
	default:
		first, _, _ := strings.Cut(summary.Message, "; ")
		return first
	}
}

func indent(text string) string {
	const margin = "       "
	return margin + strings.ReplaceAll(strings.TrimRight(text, "\n"), "\n", "\n"+margin)
}
