package ask

import (
	"context"
	"errors"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"
	"k8s.io/apimachinery/pkg/watch"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	"github.com/switchyard-operators/switchyard/internal/cli/output"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const progressInterval = 15 * time.Second

// await gathers answers, with one watch for each namespace, until all are final or the context ends.
func (r *round) await(ctx context.Context, tell func(string)) error {
	group, ctx := errgroup.WithContext(ctx)
	for namespace, open := range r.open {
		if len(open) == 0 {
			continue
		}
		group.Go(func() error {
			err := r.cluster.FollowAll(ctx, &v1.VRouterConfigList{}, r.record, client.InNamespace(namespace), client.MatchingLabels{LabelRequest: r.id})
			if errors.Is(err, kube.ErrTimeout) {
				return nil
			}
			return err
		})
	}
	ended := make(chan error)
	go func() { ended <- group.Wait() }()
	for {
		select {
		case err := <-ended:
			return err
		case <-time.After(progressInterval):
			tell(r.progress())
		}
	}
}

// record takes a change to a config, and reports whether its namespace has all its answers.
func (r *round) record(change watch.Event) bool {
	config, ok := change.Object.(*v1.VRouterConfig)
	if !ok {
		return false
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	open := r.open[config.Namespace]
	if i, awaited := open[config.Name]; awaited {
		if r.answers[i] = answerOf(config); change.Type == watch.Deleted && !r.answers[i].final {
			r.answers[i] = deleted
		}
		if r.answers[i].final {
			delete(open, config.Name)
		}
	}
	return len(open) == 0
}

func (r *round) progress() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var silent []string
	for i, answer := range r.answers {
		if !answer.final {
			silent = append(silent, fmt.Sprintf("%s (%s)", r.questions[i].Spec.TargetRef.Name, answer.Reason))
		}
	}
	return fmt.Sprintf("%d of %d to go: %s", len(silent), len(r.answers), output.Some(silent))
}
