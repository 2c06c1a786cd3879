package bench

import (
	"context"
	"encoding/pem"
	"fmt"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// fleet is routers under one binding.
type fleet struct {
	run
	api      *proxmox
	size     int
	template *v1.VRouterTemplate
	binding  *v1.VRouterBinding
	edits    int
}

// withFleet hands over a fleet that is Applied and at rest.
func withFleet(ctx context.Context, r run, size int, measure func(*fleet) error) error {
	f := &fleet{run: r, api: startProxmox(size), size: size}
	defer f.api.stop()
	defer r.manager.stop()
	if err := r.manager.start(ctx); err != nil {
		return err
	}
	secret := v1.SecretReference{Name: "pve"}
	f.template = &v1.VRouterTemplate{ObjectMeta: named(served, "edge"), Spec: v1.VRouterTemplateSpec{Config: templateText(0)}}
	f.binding = &v1.VRouterBinding{ObjectMeta: named(served, "edge"), Spec: v1.VRouterBindingSpec{
		TemplateRefs: []v1.NameRef{{Name: f.template.Name}}, TargetSelector: &metav1.LabelSelector{MatchLabels: map[string]string{"role": "edge"}},
	}}
	err := r.create(ctx, f.template,
		&corev1.Secret{ObjectMeta: named(served, secret.Name), Data: map[string][]byte{
			v1.KeyProxmoxTokenID: []byte("bench@pve!bench"), v1.KeyProxmoxTokenSecret: []byte("unchecked"),
			"ca.crt": pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: f.api.Certificate().Raw}),
		}},
		&v1.ProxmoxCluster{ObjectMeta: named(served, "pve"), Spec: v1.ProxmoxClusterSpec{
			Endpoints: []string{f.api.URL}, CredentialsRef: secret, CASecretRef: &v1.CASecretRef{SecretReference: secret},
		}})
	if err == nil {
		err = each(ctx, size, func(ctx context.Context, i int) error { return r.Create(ctx, routerTarget(served, i)) })
	}
	if err == nil {
		_, err = f.timeChange(ctx, size, size, func() error { return r.Create(ctx, f.binding) })
	}
	if err == nil {
		err = r.manager.awaitIdle(ctx)
	}
	if err != nil {
		return err
	}
	f.api.take()
	return measure(f)
}

func routerTarget(namespace string, i int) *v1.VRouterTarget {
	target := &v1.VRouterTarget{ObjectMeta: named(namespace, fmt.Sprintf("router-%05d", i)), Spec: v1.VRouterTargetSpec{
		Provider: v1.ProviderConfig{Type: v1.ProviderProxmox, Proxmox: &v1.ProxmoxConfig{VMID: int32(firstVMID + i), ClusterRef: v1.NameRef{Name: "pve"}}},
		Params:   routerParams(i, 0),
	}}
	target.Labels = map[string]string{"role": "edge"}
	return target
}

func routerParams(i, edits int) apiextensionsv1.JSON {
	return apiextensionsv1.JSON{Raw: fmt.Appendf(nil, `{"name": "router-%d-%d", "net": "10.%d.%d"}`, i, edits, i/256, i%256)}
}

// templateText has 200 lines.
func templateText(edits int) string {
	var text strings.Builder
	text.WriteString("protocols {\n    static {\n")
	for route := range 38 {
		fmt.Fprintf(&text, "        route 172.16.%d.0/24 {\n            next-hop {{ .net }}.1 {\n                distance 10\n            }\n        }\n", route)
	}
	fmt.Fprintf(&text, "    }\n}\nsystem {\n    host-name {{ .name }}\n    domain-name edit-%d.example\n    time-zone UTC\n    name-server {{ .net }}.53\n}\n", edits)
	return text.String()
}

// timeChange times a change until it has been applied on some routers, and the binding counts some as Applied.
func (f *fleet) timeChange(ctx context.Context, changed, applied int, change func() error) (time.Duration, error) {
	began := time.Now()
	if err := change(); err != nil {
		return 0, err
	}
	// Until the routers are done, the binding's counts may be those from before the change.
	err := f.manager.await(ctx, "the routers have applied the change", func() (bool, error) {
		now := time.Now()
		return f.api.count(func(v *vm) bool { return v.began.After(began) && v.ends.Before(now) }) >= changed, nil
	})
	if err != nil {
		return 0, err
	}
	err = f.manager.await(ctx, "the binding counts them as Applied", func() (bool, error) {
		var binding v1.VRouterBinding
		err := f.Get(ctx, client.ObjectKeyFromObject(f.binding), &binding)
		return binding.Status.Routers != nil && int(binding.Status.Routers.Applied) == applied, err
	})
	return time.Since(began), err
}

// timeEdit times a change of the template until so many routers are Applied.
func (f *fleet) timeEdit(ctx context.Context, routers int) (time.Duration, error) {
	f.edits++
	return f.timeChange(ctx, routers, routers, func() error {
		return f.edit(ctx, f.template, func() { f.template.Spec.Config = templateText(f.edits) })
	})
}

// verify returns the configs if each is Applied with the last edit, after the expected number of applies.
func (f *fleet) verify(ctx context.Context, counted tally, applies int) ([]v1.VRouterConfig, error) {
	var configs v1.VRouterConfigList
	if err := f.List(ctx, &configs, client.InNamespace(served)); err != nil {
		return nil, err
	}
	if len(configs.Items) != f.size || counted.applies != applies {
		return nil, fmt.Errorf("there were %d configs and %d applies, want %d and %d", len(configs.Items), counted.applies, f.size, applies)
	}
	for _, config := range configs.Items {
		applied := meta.FindStatusCondition(config.Status.Conditions, v1.ConditionApplied)
		if config.Status.Phase != v1.PhaseApplied || applied.ObservedGeneration != config.Generation ||
			!strings.Contains(config.Spec.Config, fmt.Sprintf("edit-%d.example", f.edits)) {
			return nil, fmt.Errorf("%s is not Applied with edit %d: %+v", config.Name, f.edits, config.Status)
		}
	}
	return configs.Items, nil
}
