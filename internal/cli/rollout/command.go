// Package rollout is the verb that follows a binding until its routers run what it renders.
package rollout

import (
	"context"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

type options struct {
	flags   *kube.Flags
	format  output.Format
	watch   bool
	timeout time.Duration
}

// Command returns the verb "status", which belongs below "rollout".
func Command(flags *kube.Flags) *cobra.Command {
	o := options{flags: flags}
	command := &cobra.Command{
		Use:   "status BINDING",
		Short: "Follow a binding until every router has applied its config",
		Long: "Follow a VRouterBinding until every router has applied what its templates and params render to now.\n" +
			"The exit status is 1 if a router or a render fails, or if the time runs out.",
		Example:           "  kubectl apply -f site.yaml && kubectl switchyard rollout status edge -n routers --timeout 30m",
		ValidArgsFunction: flags.CompleteName(kinds.Binding.GroupVersionKind),
		RunE: func(command *cobra.Command, args []string) error {
			name, err := kinds.ParseOne(kinds.Binding, args)
			if err != nil {
				return err
			}
			return o.run(command.Context(), command.OutOrStdout(), name)
		},
	}
	command.Flags().BoolVarP(&o.watch, "watch", "w", true, "follow the rollout to its end")
	command.Flags().DurationVar(&o.timeout, "timeout", 0, "how long to follow it, or 0 for ever")
	o.format.Bind(command)
	return command
}

func (o *options) run(ctx context.Context, out io.Writer, name string) error {
	ctx, cancel := kube.WithTimeout(ctx, o.timeout)
	defer cancel()
	cluster, err := o.flags.Connect(ctx)
	if err != nil {
		return err
	}
	binding := &v1.VRouterBinding{}
	if err := cluster.Fetch(ctx, name, binding); err != nil {
		return err
	}
	var last Progress
	return cluster.Follow(ctx, binding, func() (bool, error) {
		progress := claim(binding)
		if progress.State != Waiting {
			seen, err := observe(ctx, cluster, binding)
			if err != nil {
				return false, fmt.Errorf("checking that the binding's status is current: %w", err)
			}
			progress = seen.verify(progress)
		}
		if progress != last {
			last = progress
			if err := o.format.Print(out, progress); err != nil {
				return true, err
			}
		}
		if progress.State == Failed {
			return true, fmt.Errorf("the rollout of %s has failed", kinds.Ref{Kind: kinds.Binding, Name: name})
		}
		return progress.State == Complete || !o.watch, nil
	})
}
