// Package reconcile is the verb that asks for a pass, and for a retry of what had failed.
package reconcile

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	"github.com/switchyard-operators/switchyard/internal/common/api"
)

type options struct {
	flags   *kube.Flags
	format  output.Format
	wait    bool
	timeout time.Duration
}

// Command returns the verb.
func Command(flags *kube.Flags) *cobra.Command {
	o := options{flags: flags}
	command := &cobra.Command{
		Use:               "reconcile KIND/NAME...",
		Short:             "Ask for a pass now, and for a retry of what had failed",
		Example:           "  kubectl switchyard reconcile vrc/edge.router-a -n routers --wait",
		ValidArgsFunction: kinds.Complete(flags, kinds.All()),
		RunE:              o.run,
	}
	command.Flags().BoolVar(&o.wait, "wait", false, "wait for the result, and fail unless it is Ready or Previewed")
	command.Flags().DurationVar(&o.timeout, "timeout", 5*time.Minute, "how long --wait waits, or 0 for ever")
	o.format.Bind(command)
	return command
}

type request struct {
	kinds.Ref
	object kinds.Object
	value  string
}

type result struct {
	kinds.Report
	// Request is the annotation's value, which status.lastHandledReconcileAt will repeat.
	Request string `json:"request"`

	awaited bool
}

func (r result) String() string {
	if r.awaited {
		return r.Report.String()
	}
	return r.Ref() + " asked to reconcile"
}

func (o *options) run(command *cobra.Command, args []string) error {
	refs, err := kinds.Parse(kinds.All(), args)
	if err != nil {
		return err
	}
	cluster, err := o.flags.Connect(command.Context())
	if err != nil {
		return err
	}
	var errs []error
	var requests []*request
	for _, ref := range refs {
		r := &request{Ref: ref, object: ref.Kind.New()}
		if err := r.send(command.Context(), cluster); err != nil {
			errs = append(errs, err)
			continue
		}
		requests = append(requests, r)
	}
	ctx, cancel := kube.WithTimeout(command.Context(), o.timeout)
	defer cancel()
	for _, r := range requests {
		if o.wait {
			errs = append(errs, r.await(ctx, cluster))
		}
		errs = append(errs, o.format.Print(command.OutOrStdout(), result{r.Kind.Judge(r.object), r.value, o.wait}))
	}
	return errors.Join(errs...)
}

func (r *request) send(ctx context.Context, cluster *kube.Cluster) (err error) {
	if err := cluster.Fetch(ctx, r.Name, r.object); err != nil {
		return err
	}
	switch r.Kind.Judge(r.object).State {
	case kinds.Suspended:
		return fmt.Errorf("%s is suspended: resume it first", r.Ref)
	case kinds.Deleting:
		return fmt.Errorf("%s is being deleted", r.Ref)
	}
	r.value, err = cluster.Request(ctx, r.object, api.AnnotationReconcileNow)
	return err
}

// await waits for the echo, of this request or a later one, and then for the work that it set off.
func (r *request) await(ctx context.Context, cluster *kube.Cluster) error {
	err := cluster.Follow(ctx, r.object, func() (bool, error) {
		if r.object.GetAnnotations()[api.AnnotationReconcileNow] == "" && r.object.CommonStatus().LastHandledReconcileAt != r.value {
			return true, errors.New("the request was removed before the operator answered it")
		}
		switch state := r.Kind.Judge(r.object).State; state {
		case kinds.Unseen, kinds.Progressing:
			return false, nil
		case kinds.Ready, kinds.Previewed:
			return true, nil
		default:
			return true, fmt.Errorf("it is %s", state)
		}
	})
	if err != nil {
		return fmt.Errorf("%s: %w", r.Ref, err)
	}
	return nil
}
