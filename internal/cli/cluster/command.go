// Package cluster is the verb that checks an account on a target cluster, and registers it.
package cluster

import (
	"errors"
	"fmt"
	"net/netip"
	"net/url"
	"strings"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	"github.com/switchyard-operators/switchyard/internal/common/target"
)

type options struct {
	flags                         *kube.Flags
	target                        *kube.TargetFlags
	format                        output.Format
	tokenSecret, file, server     string
	clustersNamespace             string
	namespaces, operators         []string
	overwrite, allowAdmin, dryRun bool
	timeout                       time.Duration
	warn                          func(message string)
}

// Command returns the verb "register", which belongs below "cluster".
func Command(flags *kube.Flags) *cobra.Command {
	o := options{flags: flags}
	command := &cobra.Command{
		Use:   "register NAME",
		Short: "Check the operators' access to a target cluster, then register it",
		Long: "Read the token that the chart target-cluster-access made on a target cluster, check that it has every right that\n" +
			"the operators need there, and write the registration Secret on the management cluster. Your own credentials\n" +
			"only read that token, and are not stored.",
		Example: "  kubectl switchyard cluster register east --target-context east-admin\n" +
			"  kubectl switchyard cluster register east --from-kubeconfig account.yaml --namespaces network,routers",
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(command *cobra.Command, args []string) error {
			o.warn = output.Remarks(command, "warning")
			if err := o.validate(command, args); err != nil {
				return err
			}
			return o.run(command, args[0])
		},
	}
	set := command.Flags()
	set.StringVar(&o.tokenSecret, "token-secret", "", "the chart's Secret on the target, as NAMESPACE/NAME (default the only one)")
	set.StringVar(&o.file, "from-kubeconfig", "", "register the current context of this self-contained kubeconfig, or - for standard input")
	set.StringVar(&o.server, "server", "", "the target's URL as the operators reach it (default the one that you use)")
	set.StringSliceVar(&o.namespaces, "namespaces", nil, "the namespaces that may use the cluster (default the chart's, or all with --from-kubeconfig)")
	set.StringSliceVar(&o.operators, "operators", nil, "whose rights to check: ovn, vrouter (default those on the management cluster)")
	set.BoolVar(&o.overwrite, "overwrite", false, "replace a registration that differs")
	set.BoolVar(&o.allowAdmin, "allow-admin", false, "accept credentials that may do anything on the target")
	set.BoolVar(&o.dryRun, "dry-run", false, "check everything, and write nothing")
	set.DurationVar(&o.timeout, "timeout", 2*time.Minute, "how long it may take, or 0 for ever")
	kube.BindClustersNamespace(set, &o.clustersNamespace)
	kube.CompleteFlag(command, "operators", cobra.FixedCompletions(operatorNames(), cobra.ShellCompDirectiveNoFileComp))
	o.target = flags.Target(command)
	o.format.Bind(command)
	return command
}

func (o *options) validate(command *cobra.Command, args []string) (err error) {
	switch {
	case len(args) != 1:
		return errors.New("give one name, which resources will use in spec.targetClusterRef")
	case len(validation.IsDNS1123Subdomain(args[0])) > 0:
		return fmt.Errorf("%q cannot name a Secret: use lower-case letters, digits, hyphens and dots", args[0])
	case o.file == "" && !o.target.Given():
		return errors.New("say how you reach the target with --target-context or --target-kubeconfig, or give --from-kubeconfig")
	case o.file != "" && (o.target.Given() || o.tokenSecret != ""):
		return errors.New("--from-kubeconfig takes the place of --target-context, --target-kubeconfig and --token-secret")
	}
	for _, name := range o.operators {
		if _, known := operators[name]; !known {
			return fmt.Errorf("--operators has %q, and takes %s", name, strings.Join(operatorNames(), " and "))
		}
	}
	if command.Flags().Changed("namespaces") {
		if o.namespaces, err = target.ParseNamespaces(strings.Join(o.namespaces, ",")); err != nil {
			return fmt.Errorf("--namespaces: %w", err)
		}
	}
	return nil
}

func (o *options) run(command *cobra.Command, name string) error {
	ctx, cancel := kube.WithTimeout(command.Context(), o.timeout)
	defer cancel()
	management, err := o.flags.Connect(ctx)
	if err != nil {
		return err
	}
	var account *account
	if o.file != "" {
		account, err = o.accountInFile(command.InOrStdin())
	} else {
		account, err = o.accountOfChart(ctx)
	}
	if err != nil {
		return err
	}
	if err := o.checkServer(ctx, account); err != nil {
		return err
	}
	result := Result{Name: name, Secret: o.clustersNamespace + "/" + name, Server: account.cluster.Server, Namespaces: account.namespaces, DryRun: o.dryRun}
	if result.Operators, err = o.chooseOperators(management); err != nil {
		return err
	}
	if result.RightsChecked, err = o.checkAccess(ctx, account, result.Operators); err != nil {
		return err
	}
	if result.Action, err = o.store(ctx, management, name, account); err != nil {
		return err
	}
	return o.format.Print(command.OutOrStdout(), result)
}

// hostOf refuses a URL over which, or in which, a credential would be in the clear. Its error does not quote it.
func hostOf(server string) (string, error) {
	parsed, err := url.Parse(server)
	if err != nil || parsed.Scheme != "https" || parsed.Hostname() == "" || parsed.User != nil || strings.ContainsAny(server, "?#") {
		return "", errors.New("the target's server must be a URL such as https://192.0.2.1:6443, with no user or query: give one with --server")
	}
	return parsed.Hostname(), nil
}

func isLocal(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && (address.IsLoopback() || address.IsUnspecified())
}
