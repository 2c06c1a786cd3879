// Package target connects to registered clusters and resolves a resource's cluster reference.
package target

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// The format of a registration Secret.
const (
	// DefaultNamespace holds the registrations, unless a flag names another.
	DefaultNamespace = "c5c3-clusters"
	// RegistrationLabel, set to "true", makes a Secret a registration.
	RegistrationLabel = "sigs.k8s.io/multicluster-runtime-kubeconfig"
	// KubeconfigKey holds self-contained credentials.
	KubeconfigKey = "kubeconfig"
	// NamespacesKey optionally lists the only namespaces that may use the cluster.
	NamespacesKey = "namespaces"
)

const byteOrderMark = "\ufeff"

// registration is the text of a registration Secret. A change to it means a new connection.
type registration struct {
	kubeconfig, namespaces string
	scoped                 bool
}

func registrationOf(secret *corev1.Secret) registration {
	namespaces, scoped := secret.Data[NamespacesKey]
	return registration{kubeconfig: string(secret.Data[KubeconfigKey]), namespaces: string(namespaces), scoped: scoped}
}

// parse returns the credentials, and the namespaces or nil for all of them.
func (r registration) parse() (*rest.Config, []string, error) {
	config, err := RESTConfig([]byte(r.kubeconfig))
	if err != nil {
		return nil, nil, fmt.Errorf("key %q: %w", KubeconfigKey, err)
	}
	if !r.scoped {
		return config, nil, nil
	}
	namespaces, err := ParseNamespaces(r.namespaces)
	if err != nil {
		return nil, nil, fmt.Errorf("key %q: %w", NamespacesKey, err)
	}
	return config, namespaces, nil
}

// ParseNamespaces reads names that are separated by commas or white space.
func ParseNamespaces(text string) ([]string, error) {
	names := strings.FieldsFunc(strings.TrimPrefix(text, byteOrderMark), func(r rune) bool {
		return r == ',' || unicode.IsSpace(r)
	})
	if len(names) == 0 {
		// Reading an empty list as "all" would turn a templating slip into access for every namespace.
		return nil, errors.New("names no namespace; leave it out to allow all of them")
	}
	for i, name := range names {
		if len(validation.IsDNS1123Label(name)) > 0 {
			return nil, fmt.Errorf("entry %d is not a namespace name", i+1)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// RESTConfig reads a kubeconfig that a user supplied. It refuses one that would make the operator run a program or
// read a file, and its errors quote no credentials.
func RESTConfig(kubeconfig []byte) (*rest.Config, error) {
	text := strings.TrimPrefix(string(kubeconfig), byteOrderMark)
	if strings.TrimSpace(text) == "" {
		return nil, errors.New("missing or empty")
	}
	parsed, err := clientcmd.Load([]byte(text))
	if err != nil {
		return nil, fmt.Errorf("not a kubeconfig%s", yamlLine(err))
	}
	if refused := refusedFields(parsed); len(refused) > 0 {
		return nil, fmt.Errorf("credentials must be self-contained, so remove %s", strings.Join(refused, ", "))
	}
	current, ok := parsed.Contexts[parsed.CurrentContext]
	if !ok {
		return nil, errors.New("current-context names no context")
	}
	if cluster := parsed.Clusters[current.Cluster]; cluster == nil || cluster.Server == "" {
		return nil, errors.New("the current context names no cluster with a server")
	}
	config, err := clientcmd.NewNonInteractiveClientConfig(*parsed, "", &clientcmd.ConfigOverrides{}, nil).ClientConfig()
	if err != nil {
		// The library's message may quote a proxy URL with its password.
		return nil, errors.New("the current context's cluster or user is invalid; try the file with kubectl")
	}
	// The API server's priority and fairness paces the operator.
	config.QPS = -1
	return config, nil
}

// yamlLine keeps only the position of a parser's error, whose text may quote the file.
func yamlLine(err error) string {
	_, after, _ := strings.Cut(err.Error(), "yaml: line ")
	var line int
	if _, err := fmt.Sscanf(after, "%d:", &line); err != nil {
		return ""
	}
	return fmt.Sprintf(" (line %d)", line)
}

func refusedFields(config *clientcmdapi.Config) []string {
	var refused []string
	refuse := func(set bool, list, name, field string) {
		if set {
			refused = append(refused, fmt.Sprintf("%s[%s].%s", list, name, field))
		}
	}
	for name, user := range config.AuthInfos {
		refuse(user.Exec != nil, "users", name, "exec")
		refuse(user.AuthProvider != nil, "users", name, "auth-provider")
		refuse(user.TokenFile != "", "users", name, "tokenFile")
		refuse(user.ClientCertificate != "", "users", name, "client-certificate")
		refuse(user.ClientKey != "", "users", name, "client-key")
	}
	for name, cluster := range config.Clusters {
		refuse(cluster.CertificateAuthority != "", "clusters", name, "certificate-authority")
	}
	slices.Sort(refused)
	return refused
}
