// Package suspend is the pair of verbs that set and clear spec.suspend.
package suspend

import (
	"context"
	"errors"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
)

type verb struct {
	name, past, short, patch string
	suspend                  bool
}

// Commands returns suspend and resume.
func Commands(flags *kube.Flags) []*cobra.Command {
	return []*cobra.Command{
		verb{"suspend", "suspended", "Stop the operator from writing for a resource", `{"spec":{"suspend":true}}`, true}.command(flags),
		verb{"resume", "resumed", "Let the operator go on with a suspended resource", `{"spec":{"suspend":null}}`, false}.command(flags),
	}
}

type result struct {
	kinds.Report
	// Changed is false if the resource already was as asked.
	Changed bool `json:"changed"`

	past string
}

func (r result) String() string {
	if !r.Changed {
		return r.Ref() + " unchanged"
	}
	return r.Ref() + " " + r.past
}

func (v verb) command(flags *kube.Flags) *cobra.Command {
	var format output.Format
	command := &cobra.Command{
		Use:               v.name + " KIND/NAME...",
		Short:             v.short,
		Example:           "  kubectl switchyard " + v.name + " vrb/edge ovncentral/ovn -n network",
		ValidArgsFunction: kinds.Complete(flags, kinds.Suspendable()),
		RunE: func(command *cobra.Command, args []string) error {
			refs, err := kinds.Parse(kinds.Suspendable(), args)
			if err != nil {
				return err
			}
			cluster, err := flags.Connect(command.Context())
			if err != nil {
				return err
			}
			var errs []error
			for _, ref := range refs {
				done, err := v.set(command.Context(), cluster, ref)
				if err == nil {
					err = format.Print(command.OutOrStdout(), done)
				}
				errs = append(errs, err)
			}
			return errors.Join(errs...)
		},
	}
	format.Bind(command)
	return command
}

func (v verb) set(ctx context.Context, cluster *kube.Cluster, ref kinds.Ref) (result, error) {
	obj := ref.Kind.New()
	if err := cluster.Fetch(ctx, ref.Name, obj); err != nil {
		return result{}, err
	}
	changed := kinds.IsSuspended(obj) != v.suspend
	if changed {
		obj = ref.Kind.New()
		obj.SetNamespace(cluster.Namespace)
		obj.SetName(ref.Name)
		if err := cluster.Patch(ctx, obj, client.RawPatch(types.MergePatchType, []byte(v.patch))); err != nil {
			return result{}, err
		}
	}
	return result{ref.Kind.Judge(obj), changed, v.past}, nil
}
