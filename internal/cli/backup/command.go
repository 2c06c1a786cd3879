// Package backup is the verb that has the operator take a snapshot of an OVNCentral, or lists the snapshots.
package backup

import (
	"context"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
)

type options struct {
	flags      *kube.Flags
	format     output.Format
	list, wait bool
	timeout    time.Duration
}

// Command returns the verb.
func Command(flags *kube.Flags) *cobra.Command {
	o := options{flags: flags}
	command := &cobra.Command{
		Use:   "backup CENTRAL",
		Short: "Take a snapshot of an OVNCentral now, or list its snapshots",
		Long: "Have the operator run the central's backup now, and print the snapshot's name, which an OVNRestore's spec.snapshot\n" +
			"takes. Only the management cluster is reached.",
		Example:           "  kubectl switchyard backup ovn -n network\n  kubectl switchyard backup ovn -n network --list",
		ValidArgsFunction: flags.CompleteName(kinds.Central.GroupVersionKind),
		RunE:              o.run,
	}
	command.Flags().BoolVar(&o.list, "list", false, "take none, and list those that the last run found on the volume")
	command.Flags().BoolVar(&o.wait, "wait", true, "wait for the run to end")
	command.Flags().DurationVar(&o.timeout, "timeout", 15*time.Minute, "how long to wait, or 0 for ever")
	command.MarkFlagsMutuallyExclusive("list", "wait")
	o.format.Bind(command)
	return command
}

func (o *options) run(command *cobra.Command, args []string) error {
	name, err := kinds.ParseOne(kinds.Central, args)
	if err != nil {
		return err
	}
	cluster, err := o.flags.Connect(command.Context())
	if err != nil {
		return err
	}
	central := &v1alpha1.OVNCentral{}
	if err := cluster.Fetch(command.Context(), name, central); err != nil {
		return err
	}
	if o.list {
		return o.format.Print(command.OutOrStdout(), listingOf(central))
	}
	report := kinds.Central.Judge(central)
	if err := refusal(central); err != nil {
		return fmt.Errorf("%s: %w", report.Ref(), err)
	}
	if report.State != kinds.Ready {
		output.Remarks(command, "warning")(fmt.Sprintf("%s is %s. The run starts only while both databases have a quorum", report.Ref(), report.State))
	}
	taken, err := o.take(command.Context(), cluster, central)
	if err != nil {
		return fmt.Errorf("%s: %w", report.Ref(), err)
	}
	return o.format.Print(command.OutOrStdout(), taken)
}

func (o *options) take(ctx context.Context, cluster *kube.Cluster, central *v1alpha1.OVNCentral) (result, error) {
	value, err := cluster.Request(ctx, central, v1alpha1.AnnotationBackupNow)
	taken := result{Namespace: central.Namespace, Central: central.Name, Request: value}
	if err != nil || !o.wait {
		return taken, err
	}
	ctx, cancel := kube.WithTimeout(ctx, o.timeout)
	defer cancel()
	taken.Snapshot, err = await(ctx, cluster, central)
	return taken, err
}
