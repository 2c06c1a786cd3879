package demo

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"sigs.k8s.io/controller-runtime/pkg/client"

	vrouterv1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
	"github.com/switchyard-operators/switchyard/tests/lab/site"
)

// RunningConfig reads a router's running configuration, from the router itself.
func (d *Demo) RunningConfig(ctx context.Context, router string) (string, error) {
	return d.Lab.Output(ctx, router, "cli-shell-api", "showConfig", "--show-active-only")
}

// ReadBack returns a router's running configuration, once that holds the params of its target and of the site.
func (d *Demo) ReadBack(ctx context.Context, router string) (running string, err error) {
	want, err := d.expectedLines(ctx, router)
	if err != nil {
		return "", err
	}
	// A config that was just edited by way of its binding may still say Applied for a moment.
	err = d.Lab.Await(ctx, router+" to hold its params", func(ctx context.Context) (err error) {
		if running, err = d.RunningConfig(ctx, router); err != nil {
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

func (d *Demo) expectedLines(ctx context.Context, router string) ([]string, error) {
	var shared vrouterv1.VRouterParams
	if err := d.Management.Get(ctx, client.ObjectKey{Namespace: site.DemoNamespace, Name: "site"}, &shared); err != nil {
		return nil, err
	}
	var target vrouterv1.VRouterTarget
	if err := d.Management.Get(ctx, client.ObjectKey{Namespace: site.DemoNamespace, Name: router}, &target); err != nil {
		return nil, err
	}
	var params struct {
		HostName, Address string
		ASN               json.Number
		NameServers       []string
	}
	for _, layer := range [][]byte{shared.Spec.Params.Raw, target.Spec.Params.Raw} {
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
