// Package ovnctl is the pair of verbs that run ovn-nbctl and ovn-sbctl in a pod of a central.
package ovnctl

import (
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/remotecommand"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/common/podexec"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

type options struct {
	flags             *kube.Flags
	target            *kube.TargetFlags
	clustersNamespace string
	stdin             bool
}

// Commands returns nbctl and sbctl.
func Commands(flags *kube.Flags) []*cobra.Command {
	return []*cobra.Command{newCommand(flags, "nbctl", "Northbound"), newCommand(flags, "sbctl", "Southbound")}
}

func newCommand(flags *kube.Flags, verb, database string) *cobra.Command {
	o, program := options{flags: flags}, "ovn-"+verb
	command := &cobra.Command{
		Use:   verb + " CENTRAL -- ARGS...",
		Short: "Run " + program + " on the " + database + " database of an OVNCentral",
		Long: "Run " + program + " in a northd pod of an OVNCentral, and pass on its input, output and exit status. A target cluster is\n" +
			"reached with --target-context or --target-kubeconfig, or else with the credentials of its registration.",
		Example:           "  kubectl switchyard " + verb + " ovn -n network -- show",
		ValidArgsFunction: flags.CompleteName(kinds.Central.GroupVersionKind),
		RunE: func(command *cobra.Command, args []string) error {
			if command.ArgsLenAtDash() != 1 || len(args) < 2 {
				return fmt.Errorf("name one OVNCentral, then --, then the arguments of %s", program)
			}
			return o.run(command, args[0], append([]string{program}, args[1:]...))
		},
	}
	o.target = flags.Target(command)
	kube.BindClustersNamespace(command.Flags(), &o.clustersNamespace)
	command.Flags().BoolVarP(&o.stdin, "stdin", "i", true, "pass on standard input, unless it is a terminal")
	return command
}

func (o *options) run(command *cobra.Command, name string, argv []string) error {
	ctx := command.Context()
	management, err := o.flags.Connect(ctx)
	if err != nil {
		return err
	}
	central := &v1alpha1.OVNCentral{}
	if err := management.Fetch(ctx, name, central); err != nil {
		return err
	}
	cluster, err := o.clusterOf(ctx, management, central)
	if err != nil {
		return err
	}
	pod, err := findPod(ctx, cluster, central)
	if err != nil {
		return err
	}
	streams := remotecommand.StreamOptions{Stdout: command.OutOrStdout(), Stderr: command.ErrOrStderr()}
	if o.stdin && !isDevice(command.InOrStdin()) {
		streams.Stdin = command.InOrStdin()
	}
	container := podexec.Container{Namespace: pod.Namespace, Pod: pod.Name, Name: northd}
	if err := podexec.Run(ctx, cluster.Config, container, argv, streams); err != nil {
		return fmt.Errorf("running %s in pod %q: %w", argv[0], pod.Name, err)
	}
	return nil
}

// isDevice is true for a terminal, from which a read would take what the user types ahead.
func isDevice(input io.Reader) bool {
	file, ok := input.(*os.File)
	if !ok {
		return false
	}
	info, err := file.Stat()
	return err != nil || info.Mode()&os.ModeCharDevice != 0
}
