// Package kube is how the verbs reach clusters: kubectl's flags, clients, and a watch of one object.
package kube

import (
	"cmp"
	"context"
	"io"
	"maps"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	_ "k8s.io/client-go/plugin/pkg/client/auth" // the auth providers that kubectl has
	"k8s.io/client-go/rest"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/switchyard-operators/switchyard/internal/common/target"
)

// Flags are kubectl's flags, which lead to the management cluster.
type Flags struct {
	kubeconfig string
	overrides  clientcmd.ConfigOverrides
	warnings   io.Writer
}

// NewFlags gives the flags to a command and all below it.
func NewFlags(root *cobra.Command) *Flags {
	f, flags := &Flags{warnings: root.ErrOrStderr()}, root.PersistentFlags()
	flags.StringVar(&f.kubeconfig, clientcmd.RecommendedConfigPathFlag, "", "The kubeconfig file of the management cluster")
	names := clientcmd.RecommendedConfigOverrideFlags("")
	names.ClusterOverrideFlags.APIServer.ShortName = "s"
	names.Timeout.Description = "How long to wait for one answer of a server, such as 5s. Zero stands for " + requestTimeout.String()
	clientcmd.BindOverrideFlags(&f.overrides, flags, names)
	CompleteFlag(root, clientcmd.FlagNamespace, f.completeNamespaces)
	CompleteFlag(root, clientcmd.FlagContext, completeContexts(func() string { return f.kubeconfig }))
	return f
}

// Connect returns the management cluster.
func (f *Flags) Connect(ctx context.Context) (*Cluster, error) {
	return f.connect(ctx, load(f.kubeconfig, &f.overrides))
}

func (f *Flags) connect(ctx context.Context, loaded clientcmd.ClientConfig) (*Cluster, error) {
	config, err := loaded.ClientConfig()
	if err != nil {
		return nil, err
	}
	config.WarningHandler = rest.NewWarningWriter(f.warnings, rest.WarningWriterOptions{Deduplicate: true})
	cluster, err := Open(ctx, config)
	if err != nil {
		return nil, err
	}
	cluster.Namespace, _, err = loaded.Namespace()
	return cluster, err
}

// TargetFlags lead to a target cluster, with the user's own credentials.
type TargetFlags struct {
	management          *Flags
	kubeconfig, context string
}

// Target gives a command the flags for a target cluster.
func (f *Flags) Target(command *cobra.Command) *TargetFlags {
	t := &TargetFlags{management: f}
	command.Flags().StringVar(&t.kubeconfig, "target-kubeconfig", "", "the kubeconfig file of the target cluster")
	command.Flags().StringVar(&t.context, "target-context", "", "the kubeconfig context of the target cluster")
	CompleteFlag(command, "target-context", completeContexts(t.path))
	return t
}

// Given reports whether the user named a target cluster.
func (t *TargetFlags) Given() bool { return t.kubeconfig != "" || t.context != "" }

// Connect returns the target cluster.
func (t *TargetFlags) Connect(ctx context.Context) (*Cluster, error) {
	overrides := &clientcmd.ConfigOverrides{CurrentContext: t.context, Timeout: t.management.overrides.Timeout}
	return t.management.connect(ctx, load(t.path(), overrides))
}

func (t *TargetFlags) path() string { return cmp.Or(t.kubeconfig, t.management.kubeconfig) }

// BindClustersNamespace adds the flag that says where the registrations are.
func BindClustersNamespace(flags *pflag.FlagSet, namespace *string) {
	flags.StringVar(namespace, "clusters-namespace", target.DefaultNamespace, "the namespace of the registration Secrets, as the operators have it")
}

func load(path string, overrides *clientcmd.ConfigOverrides) clientcmd.ClientConfig {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath = path
	return clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, overrides)
}

func completeContexts(path func() string) cobra.CompletionFunc {
	return func(_ *cobra.Command, _ []string, typed string) ([]string, cobra.ShellCompDirective) {
		config, _ := load(path(), &clientcmd.ConfigOverrides{}).RawConfig()
		return Offer(slices.Sorted(maps.Keys(config.Contexts)), typed)
	}
}
