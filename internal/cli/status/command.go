// Package status is the verb that shows the fleet as a tree, with what is wrong and what to do.
package status

import (
	"github.com/spf13/cobra"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
)

// Command returns the verb.
func Command(flags *kube.Flags) *cobra.Command {
	var (
		format             output.Format
		everywhere, expand bool
		clustersNamespace  string
	)
	command := &cobra.Command{
		Use:   "status",
		Short: "Show the fleet across clusters, with what is wrong and what to do",
		Long: "Show every resource of both operators, under the cluster that it acts on. Routers that are well, or ill in the\n" +
			"same way, are folded. Only the management cluster is read.",
		Example:           "  kubectl switchyard status -n routers\n  kubectl switchyard status -A -o json",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, _ []string) error {
			cluster, err := flags.Connect(command.Context())
			if err != nil {
				return err
			}
			namespace := cluster.Namespace
			if everywhere {
				namespace = metav1.NamespaceAll
			}
			seen, err := observe(command.Context(), cluster, namespace, clustersNamespace)
			if err != nil {
				return err
			}
			return format.Print(command.OutOrStdout(), view{seen.fleet(), expand})
		},
	}
	command.Flags().BoolVarP(&everywhere, "all-namespaces", "A", false, "show every namespace")
	command.Flags().BoolVar(&expand, "expand", false, "show each router and each member of a database")
	kube.BindClustersNamespace(command.Flags(), &clustersNamespace)
	format.Bind(command)
	return command
}
