package cluster

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/common/target"
	"github.com/switchyard-operators/switchyard/internal/common/workload"
)

const chart = "target-cluster-access"

// account is what will be registered.
type account struct {
	cluster *clientcmdapi.Cluster
	user    *clientcmdapi.AuthInfo
	// namespaces is nil for all of them.
	namespaces []string
	// fromHere has the account's credentials, on the route by which the user reaches the cluster.
	fromHere *rest.Config
}

func (a *account) kubeconfig(name string) ([]byte, error) {
	return clientcmd.Write(clientcmdapi.Config{
		CurrentContext: name,
		Contexts:       map[string]*clientcmdapi.Context{name: {Cluster: name, AuthInfo: name}},
		Clusters:       map[string]*clientcmdapi.Cluster{name: a.cluster},
		AuthInfos:      map[string]*clientcmdapi.AuthInfo{name: a.user},
	})
}

// accountInFile takes the current context alone, so that no other credentials of the file are stored.
func (o *options) accountInFile(stdin io.Reader) (*account, error) {
	text, err := readLimited(o.file, stdin)
	if err != nil {
		return nil, fmt.Errorf("--from-kubeconfig: %w", err)
	}
	fromHere, err := target.RESTConfig(text)
	if err != nil {
		return nil, fmt.Errorf("--from-kubeconfig: %w", err)
	}
	parsed, err := clientcmd.Load([]byte(strings.TrimPrefix(string(text), "\ufeff")))
	if err != nil {
		return nil, errors.New("--from-kubeconfig: not a kubeconfig")
	}
	current := parsed.Contexts[parsed.CurrentContext]
	a := &account{cluster: parsed.Clusters[current.Cluster], user: parsed.AuthInfos[current.AuthInfo], namespaces: o.namespaces, fromHere: fromHere}
	if a.user == nil {
		return nil, errors.New("--from-kubeconfig: the current context names no user")
	}
	if _, err := hostOf(a.cluster.Server); err != nil {
		return nil, errors.New("--from-kubeconfig: the server must be an https URL with no user or query")
	}
	a.cluster.Server = cmp.Or(o.server, a.cluster.Server)
	return a, nil
}

func readLimited(path string, input io.Reader) ([]byte, error) {
	if path != "-" {
		file, err := os.Open(path)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		input = file
	}
	text, err := io.ReadAll(io.LimitReader(input, corev1.MaxSecretSize+1))
	if len(text) > corev1.MaxSecretSize {
		return nil, errors.New("larger than the limit of 1 MiB")
	}
	return text, err
}

func (o *options) accountOfChart(ctx context.Context) (*account, error) {
	admin, err := o.target.Connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("the target cluster: %w", err)
	}
	secret, err := o.findToken(ctx, admin)
	if err != nil {
		return nil, fmt.Errorf("on the target cluster: %w", err)
	}
	err = admin.Follow(ctx, secret, func() (bool, error) {
		return len(secret.Data[corev1.ServiceAccountTokenKey]) > 0 && len(secret.Data[corev1.ServiceAccountRootCAKey]) > 0, nil
	})
	if err != nil {
		return nil, fmt.Errorf("waiting for the target cluster to put a token and its CA into Secret %s: %w", client.ObjectKeyFromObject(secret), err)
	}
	a := &account{
		cluster:    &clientcmdapi.Cluster{Server: cmp.Or(o.server, admin.Config.Host), CertificateAuthorityData: secret.Data[corev1.ServiceAccountRootCAKey]},
		user:       &clientcmdapi.AuthInfo{Token: string(secret.Data[corev1.ServiceAccountTokenKey])},
		namespaces: o.namespaces,
		fromHere:   rest.AnonymousClientConfig(admin.Config),
	}
	a.fromHere.BearerToken = a.user.Token
	if o.server == "" {
		a.cluster.TLSServerName = admin.Config.ServerName
	}
	if a.namespaces == nil {
		a.namespaces, err = boundNamespaces(ctx, admin, secret)
	}
	return a, err
}

func (o *options) findToken(ctx context.Context, admin *kube.Cluster) (*corev1.Secret, error) {
	if o.tokenSecret != "" {
		namespace, name, _ := strings.Cut(o.tokenSecret, "/")
		if namespace == "" || name == "" {
			return nil, errors.New("--token-secret must be NAMESPACE/NAME")
		}
		secret := &corev1.Secret{}
		if err := admin.Get(ctx, client.ObjectKey{Namespace: namespace, Name: name}, secret); err != nil {
			return nil, err
		}
		if secret.Type != corev1.SecretTypeServiceAccountToken {
			return nil, fmt.Errorf("the Secret %s is not a ServiceAccount's token", o.tokenSecret)
		}
		return secret, nil
	}
	var secrets corev1.SecretList
	err := admin.List(ctx, &secrets, client.MatchingLabels{workload.LabelName: chart}, client.MatchingFields{"type": string(corev1.SecretTypeServiceAccountToken)})
	switch {
	case err != nil:
		return nil, fmt.Errorf("looking for the chart's token, which --token-secret can name: %w", err)
	case len(secrets.Items) == 0:
		return nil, fmt.Errorf("there is no token of the chart %s: install it first", chart)
	case len(secrets.Items) == 1:
		return &secrets.Items[0], nil
	}
	var names []string
	for i := range secrets.Items {
		names = append(names, client.ObjectKeyFromObject(&secrets.Items[i]).String())
	}
	return nil, fmt.Errorf("choose a token with --token-secret: %s", strings.Join(names, ", "))
}

// boundNamespaces are those in which the chart gave the token's account its rights.
func boundNamespaces(ctx context.Context, admin *kube.Cluster, token *corev1.Secret) ([]string, error) {
	var bindings rbacv1.RoleBindingList
	if err := admin.List(ctx, &bindings, client.MatchingLabels{workload.LabelName: chart}); err != nil {
		return nil, fmt.Errorf("looking for the chart's namespaces, which --namespaces can name: %w", err)
	}
	subject := rbacv1.Subject{Kind: rbacv1.ServiceAccountKind, Namespace: token.Namespace, Name: token.Annotations[corev1.ServiceAccountNameKey]}
	var namespaces []string
	for i := range bindings.Items {
		if slices.Contains(bindings.Items[i].Subjects, subject) {
			namespaces = append(namespaces, bindings.Items[i].Namespace)
		}
	}
	if len(namespaces) == 0 {
		return nil, fmt.Errorf("the chart %s binds the account %q in no namespace: give --namespaces", chart, subject.Name)
	}
	slices.Sort(namespaces)
	return slices.Compact(namespaces), nil
}
