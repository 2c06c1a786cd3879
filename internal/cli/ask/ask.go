// Package ask puts questions to routers through the operator, as dry-run VRouterConfigs that live for one command.
package ask

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/util/uuid"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

// grace keeps a config beyond the timeout, since the operator's clock may be ahead of ours.
const grace = 10 * time.Minute

// Question is a spec with previewOf or import, to be run dry.
type Question struct {
	Namespace string
	Spec      v1.VRouterConfigSpec
}

// Options are the flags of a verb that asks.
type Options struct{ timeout time.Duration }

// Bind gives a command the flags.
func (o *Options) Bind(command *cobra.Command) {
	command.Flags().DurationVar(&o.timeout, "timeout", 2*time.Minute, "how long to wait for the routers' answers")
	command.PreRunE = func(*cobra.Command, []string) error {
		if o.timeout <= 0 {
			return errors.New("--timeout must be greater than zero")
		}
		return nil
	}
}

// Ask returns an answer for each question, in their order, and deletes its configs whatever happens. There are no
// answers if it could not ask at all. An error beside the answers tells of an interrupt, or of configs that are left.
func (o *Options) Ask(command *cobra.Command, cluster *kube.Cluster, questions []Question) ([]Answer, error) {
	interruptible, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	ctx, cancel := context.WithTimeout(interruptible, o.timeout)
	defer cancel()
	r := newRound(cluster, string(uuid.NewUUID()), time.Now().Add(o.timeout+grace), questions)

	err := r.create(ctx)
	if err == nil {
		err = r.await(ctx, output.Remarks(command, "waiting"))
	}
	var answers []Answer
	if err == nil {
		answers = r.answers
	}
	if interruptible.Err() != nil {
		err = errors.Join(err, errors.New("interrupted"))
	}
	if left := r.deleteAll(context.WithoutCancel(ctx)); left != nil {
		err = errors.Join(err, fmt.Errorf("VRouterConfigs with the label %s=%s are left, for the operator to delete at %s: %w", LabelRequest, r.id, r.expiry, left))
	}
	return answers, err
}
