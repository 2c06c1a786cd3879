package demo

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/operators/vrouter/identity"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// enrollOnce leaves a router alone if it trusts the daemon's CA. A daemon that was made anew has another.
func (d *Demo) enrollOnce(ctx context.Context, router site.Router) error {
	var server corev1.Secret
	if err := d.Target.Get(ctx, client.ObjectKey{Namespace: site.DemoNamespace, Name: Daemon + "-server"}, &server); err != nil {
		return err
	}
	trusted, err := d.Lab.EnrolledCA(ctx, router)
	if err != nil || trusted == string(server.Data[identity.CAFile]) {
		return err
	}
	d.Lab.Progressf("Enrolling %s", router.Name)
	return d.Lab.Enroll(ctx, router, Daemon)
}

// RunningConfig reads a router's running configuration, from the router itself.
func (d *Demo) RunningConfig(ctx context.Context, router string) (string, error) {
	return d.Lab.Output(ctx, router, "cli-shell-api", "showConfig", "--show-active-only")
}

// ReadBack returns a router's running configuration, once that holds the params of its target and binding.
func (d *Demo) ReadBack(ctx context.Context, router site.Router) (running string, err error) {
	want, err := d.expectedLines(ctx, router)
	if err != nil {
		return "", err
	}
	// A config that was just edited by way of its binding may still say Applied for a moment.
	err = d.Lab.Await(ctx, router.Name+" to hold its params", func(ctx context.Context) (err error) {
		if running, err = d.RunningConfig(ctx, router.Name); err != nil {
			return err
		}
		for _, line := range want {
			if !strings.Contains(running, " "+line+"\n") {
				return fmt.Errorf("it lacks %q:\n%s", line, running)
			}
		}
		return nil
	})
	return running, err
}

// paramLayers are those of a router's binding and target, lowest first.
func (d *Demo) paramLayers(ctx context.Context, router site.Router) (layers [][]byte, err error) {
	get := func(name string, obj client.Object) error {
		return d.Management.Get(ctx, client.ObjectKey{Namespace: site.DemoNamespace, Name: name}, obj)
	}
	var binding vrouterv1.VRouterBinding
	var target vrouterv1.VRouterTarget
	err = errors.Join(get(router.Binding, &binding), get(router.Name, &target))
	for _, ref := range binding.Spec.ParamsRefs {
		var shared vrouterv1.VRouterParams
		err = errors.Join(err, get(ref.Name, &shared))
		layers = append(layers, shared.Spec.Params.Raw)
	}
	return append(layers, target.Spec.Params.Raw), err
}

func (d *Demo) expectedLines(ctx context.Context, router site.Router) ([]string, error) {
	layers, err := d.paramLayers(ctx, router)
	if err != nil {
		return nil, err
	}
	var params struct {
		HostName, Address string
		ASN               json.Number
		NameServers       []string
	}
	for _, layer := range layers {
		if err := json.Unmarshal(layer, &params); err != nil {
			return nil, err
		}
	}
	lines := []string{"host-name " + params.HostName, "address " + params.Address, "system-as " + params.ASN.String()}
	for _, server := range params.NameServers {
		lines = append(lines, "name-server "+server)
	}
	return lines, nil
}
