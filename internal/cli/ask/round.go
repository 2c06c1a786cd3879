package ask

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/controller-runtime/pkg/client"

	"github.com/switchyard-operators/switchyard/internal/cli/kinds"
	"github.com/switchyard-operators/switchyard/internal/cli/kube"
	v1 "github.com/switchyard-operators/switchyard/operators/vrouter/api/v1"
)

const (
	// LabelRequest has one value on all the configs of a command, which watches and deletes by it.
	LabelRequest = "switchyard.io/request"
	// callsAtOnce bounds the load on the API server.
	callsAtOnce = 16
)

// round is the questions of one command.
type round struct {
	cluster    *kube.Cluster
	id, expiry string
	questions  []Question

	mu      sync.Mutex
	answers []Answer
	// open has the questions that await their answer, by namespace and the name of their config. A namespace is
	// present if it may hold a config.
	open map[string]map[string]int
}

func newRound(cluster *kube.Cluster, id string, expiry time.Time, questions []Question) *round {
	return &round{
		cluster: cluster, id: id, expiry: expiry.UTC().Format(time.RFC3339), questions: questions,
		answers: slices.Repeat([]Answer{notSent}, len(questions)), open: map[string]map[string]int{},
	}
}

func (r *round) config(question Question) *v1.VRouterConfig {
	spec, prefix := question.Spec, "diff-"
	if spec.Import {
		prefix = "import-"
	}
	// The config must not wait, and its deletion must take nothing off the router.
	spec.DryRun, spec.Suspend, spec.SecretRevisions, spec.DeletionPolicy = true, false, nil, v1.DeletionPolicyRetain
	return &v1.VRouterConfig{Spec: *spec.DeepCopy(), ObjectMeta: metav1.ObjectMeta{
		Namespace: question.Namespace, GenerateName: prefix,
		Labels: map[string]string{LabelRequest: r.id}, Annotations: map[string]string{v1.AnnotationExpiresAt: r.expiry},
	}}
}

// create stops at a refusal that would meet every config.
func (r *round) create(ctx context.Context) error {
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(callsAtOnce)
	for i := range r.questions {
		group.Go(func() error {
			if ctx.Err() == nil {
				// A call that is cut short may still store its config, after the clean-up has looked.
				return r.createOne(context.WithoutCancel(ctx), i)
			}
			return nil
		})
	}
	return group.Wait()
}

func (r *round) createOne(ctx context.Context, i int) error {
	config := r.config(r.questions[i])
	// Without strict validation, an older CRD would drop dryRun, and the config would be applied.
	err := r.cluster.Create(ctx, config, client.FieldValidation(metav1.FieldValidationStrict))
	switch {
	case apierrors.IsForbidden(err) || apierrors.IsUnauthorized(err):
		return err
	case apierrors.IsBadRequest(err):
		return fmt.Errorf("the operator may be older than this plugin: %w", err)
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.open[config.Namespace] == nil {
		r.open[config.Namespace] = map[string]int{}
	}
	if err == nil {
		r.answers[i], r.open[config.Namespace][config.Name] = unseen, i
	} else {
		r.answers[i] = Answer{Reason: reasonNotAsked, Message: err.Error(), final: true}
	}
	return nil
}

// deleteAll goes by the label, which also finds a config whose creation was never acknowledged.
func (r *round) deleteAll(ctx context.Context) error {
	var group errgroup.Group
	group.SetLimit(callsAtOnce)
	for namespace := range r.open {
		names, err := r.cluster.Names(ctx, kinds.Config.GroupVersionKind, client.InNamespace(namespace), client.MatchingLabels{LabelRequest: r.id})
		group.Go(func() error { return err })
		for _, name := range names {
			group.Go(func() error {
				return client.IgnoreNotFound(r.cluster.Delete(ctx, &v1.VRouterConfig{ObjectMeta: metav1.ObjectMeta{Namespace: namespace, Name: name}}))
			})
		}
	}
	return group.Wait()
}
