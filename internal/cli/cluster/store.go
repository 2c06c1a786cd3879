package cluster

import (
	"bytes"
	"context"
	"fmt"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/common/target"
)

// Result tells of a registration, and holds no credential. Its JSON is an interface: fields are only ever added.
type Result struct {
	Name   string `json:"name"`
	Secret string `json:"secret"`
	Server string `json:"server"`
	// Namespaces is absent for all of them.
	Namespaces    []string `json:"namespaces,omitempty"`
	Operators     []string `json:"operators"`
	RightsChecked int      `json:"rightsChecked"`
	// Action is created, replaced or unchanged.
	Action string `json:"action"`
	DryRun bool   `json:"dryRun"`
}

func (r Result) String() string {
	text := fmt.Sprintf("The account has all %d rights that the operators (%s) need in %s.\nSecret %s %s: target cluster %q at %s",
		r.RightsChecked, strings.Join(r.Operators, ", "), describe(r.Namespaces), r.Secret, r.Action, r.Name, r.Server)
	if r.DryRun {
		text += " (dry run)"
	}
	return text
}

func describe(namespaces []string) string {
	if namespaces == nil {
		return "all namespaces"
	}
	return strings.Join(namespaces, ", ")
}

func (o *options) store(ctx context.Context, management client.Client, name string, a *account) (action string, err error) {
	kubeconfig, err := a.kubeconfig(name)
	if err != nil {
		return "", err
	}
	if o.dryRun {
		management = client.NewDryRunClient(management)
	}
	secret := &corev1.Secret{ObjectMeta: metav1.ObjectMeta{Namespace: o.clustersNamespace, Name: name}}
	key := client.ObjectKeyFromObject(secret)
	switch err := management.Get(ctx, key, secret); {
	case apierrors.IsNotFound(err):
		fill(secret, kubeconfig, a.namespaces)
		if err = management.Create(ctx, secret); apierrors.IsNotFound(err) {
			return "", fmt.Errorf("%w: create it, or give the operators' --clusters-namespace", err)
		}
		return "created", err
	case err != nil:
		return "", err
	}
	changes := strings.Join(differences(secret, kubeconfig, a), "; ")
	switch {
	case changes == "":
		return "unchanged", nil
	case !o.overwrite:
		return "", fmt.Errorf("the Secret %s exists and differs (%s): give --overwrite to replace it", key, changes)
	}
	o.warn(fmt.Sprintf("overwriting Secret %s (%s)", key, changes))
	fill(secret, kubeconfig, a.namespaces)
	return "replaced", management.Update(ctx, secret)
}

// fill leaves other keys and labels as they are.
func fill(secret *corev1.Secret, kubeconfig []byte, namespaces []string) {
	metav1.SetMetaDataLabel(&secret.ObjectMeta, target.RegistrationLabel, "true")
	if secret.Data == nil {
		secret.Data = map[string][]byte{}
	}
	secret.Data[target.KubeconfigKey] = kubeconfig
	delete(secret.Data, target.NamespacesKey)
	if namespaces != nil {
		secret.Data[target.NamespacesKey] = []byte(strings.Join(namespaces, ","))
	}
}

// differences names what a write would change, and quotes no credential.
func differences(stored *corev1.Secret, kubeconfig []byte, a *account) (changes []string) {
	if stored.Labels[target.RegistrationLabel] != "true" {
		changes = append(changes, "it is not labelled as a registration")
	}
	switch config, err := target.RESTConfig(stored.Data[target.KubeconfigKey]); {
	case err != nil:
		changes = append(changes, "it has no usable kubeconfig")
	case config.Host != a.cluster.Server:
		changes = append(changes, "it names another server")
	case !bytes.Equal(stored.Data[target.KubeconfigKey], kubeconfig):
		changes = append(changes, "it has other credentials or settings")
	}
	text, scoped := stored.Data[target.NamespacesKey]
	switch namespaces, err := target.ParseNamespaces(string(text)); {
	case scoped && err != nil:
		changes = append(changes, "its namespaces cannot be read")
	case !slices.Equal(namespaces, a.namespaces):
		changes = append(changes, "it is open to "+describe(namespaces))
	}
	return changes
}
